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
