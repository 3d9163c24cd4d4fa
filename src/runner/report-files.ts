import { lstatSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../kernel/input-error.js";
import { sha256 } from "./code-hash.js";

const FIGURE = /^figure-\d+-[a-z-]+\.svg$/;

/** A last line, valid in HTML and in SVG, by which a file is known to be a report's and unedited. */
function sealed(text: string): string {
  return `${text}\n<!-- dissensus report ${sha256(text)} -->\n`;
}

function isSealed(path: string): boolean {
  if (!lstatSync(path).isFile()) return false;
  const text = readFileSync(path, "utf8");
  return text === sealed(text.slice(0, text.lastIndexOf("\n<!-- dissensus report ")));
}

/** Replaces an earlier report's files. If any other file is in the way, nothing is written. */
export function writeReportFiles(folder: string, files: ReadonlyMap<string, string>): void {
  const earlier = readdirSync(folder).filter((name) => files.has(name) || FIGURE.test(name));
  const own = earlier.filter((name) => isSealed(join(folder, name)));
  const foreign = earlier.find((name) => files.has(name) && !own.includes(name));
  if (foreign) {
    const cause = "was edited, or not written by report, and is not overwritten. Move or remove it";
    throw new InputError(`${join(folder, foreign)} ${cause}`);
  }
  const part = join(folder, `report-${process.pid}.part`);
  try {
    for (const [name, text] of files) {
      writeFileSync(part, sealed(text));
      renameSync(part, join(folder, name));
    }
    for (const name of own) if (!files.has(name)) rmSync(join(folder, name));
  } catch (error) {
    rmSync(part, { force: true });
    throw new Error(`cannot write the report into ${folder}: ${(error as Error).message}`, { cause: error });
  }
}
