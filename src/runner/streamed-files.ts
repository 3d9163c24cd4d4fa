import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../kernel/input-error.js";
import { claimNewFile } from "./new-file.js";

/** New files in a folder, written piece by piece. They take their final names only when all are whole. */
export class StreamedFiles {
  private readonly begun = new Set<string>();

  /** Refuses at once a folder that holds any of these names. */
  constructor(
    private readonly folder: string,
    names: readonly string[],
  ) {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new InputError(`cannot make the folder ${folder}: ${(error as Error).message}`);
    }
    for (const name of names) for (const own of [name, `${name}.part`]) claimNewFile(join(folder, own));
  }

  /** Gives the file's final path. The header is written only before the first text. */
  append(name: string, header: string, text: string): string {
    const path = join(this.folder, name);
    if (!this.begun.has(path)) writeFileSync(`${path}.part`, `${header}\n`, { flag: "wx" });
    this.begun.add(path);
    appendFileSync(`${path}.part`, text);
    return path;
  }

  finish(): void {
    for (const path of this.begun) claimNewFile(path);
    for (const path of this.begun) renameSync(`${path}.part`, path);
    this.begun.clear();
  }

  /** Removes whatever was begun and not finished. */
  abandon(): void {
    for (const path of this.begun) rmSync(`${path}.part`, { force: true });
  }
}
