/** A run that was stopped by its machine and not by its input, so that trying again may succeed. */
export class Stopped extends Error {
  constructor(reason: string, folder: string, cause?: unknown) {
    super(`${reason}. The work so far is kept in ${folder}, and the same command resumes it`, { cause });
  }
}

export function isFull(error: unknown): boolean {
  // Node has no name for EDQUOT, a spent quota, on some versions.
  const { code = "", errno } = error as NodeJS.ErrnoException;
  return ["ENOSPC", "EDQUOT", "EFBIG"].includes(code) || errno === -122;
}

export function writeFailure(error: unknown, folder: string): Stopped {
  const reason = isFull(error) ? "the disk is full" : "a file could not be written";
  return new Stopped(`${reason} (${(error as Error).message})`, folder, error);
}
