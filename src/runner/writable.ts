import { accessSync, constants, existsSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** Throws unless the path can be written, or made with its folders. It writes nothing. */
export function checkWritable(path: string): void {
  let nearest = resolve(path);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  // With the slash, a file that stands where a folder should is refused too.
  accessSync(existsSync(path) ? path : `${nearest}/`, constants.W_OK);
}
