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

/** A fault in what options gave. Each is named as in `seed` or `set tasks.count`, and the command line names its flag. */
export class OptionError extends InputError {
  readonly withFlags: string;

  constructor(options: readonly string[], cause: string) {
    const led = (lead: string): string => `${options.map((option) => lead + option).join(", ")}: ${cause}`;
    super(led("option "));
    this.withFlags = led("--");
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

/** The message, led by the key at fault if there is one. */
export function keyedMessage({ path, message }: InputError): string {
  return path ? `${path.join(".")}: ${message}` : message;
}

/** Runs `action` where no loader will add a line to its faults, and so names the key in their messages. */
export function namingKey<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(keyedMessage(error)) : error;
  }
}

/** The result of `action`, or undefined if it refuses its input. */
export function unlessRefused<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function wholeBetween(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InputError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}
