export type Path = readonly (string | number)[];

/** A fault in what the user gave. The command prints its message alone and exits 2. */
export class InputError extends Error {
  override readonly name = "InputError";

  /** `path` names the scenario key at fault, so that the loader can add its line. */
  constructor(
    message: string,
    readonly path?: Path,
  ) {
    super(message);
  }
}

/** Runs `action`, and places the faults it finds under `prefix`. */
export function under<Result>(prefix: Path, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, [...prefix, ...(error.path ?? [])]) : error;
  }
}
