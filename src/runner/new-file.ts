import { accessSync, constants, existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../kernel/input-error.js";

function orRefuse(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${(error as Error).message}`);
  }
}

/** Refuses a path that is taken before any work is done, and gives the function that writes there. */
export function claimNewFile(path: string): (text: string) => void {
  if (existsSync(path)) throw new InputError(`${path} already exists. Remove it, or choose another name`);
  orRefuse(path, () => accessSync(`${dirname(path)}/`, constants.W_OK));
  return (text) => orRefuse(path, () => writeFileSync(path, text, { flag: "wx" }));
}
