import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { claimNewFile } from "./new-file.js";

/** New files in a folder, written piece by piece. They take their final names only when all are whole. */
export class StreamedFiles {
  private readonly begun = new Set<string>();

  /** Refuses at once a folder that holds any of these names, or cannot be made. It is made with the first text. */
  constructor(
    private readonly folder: string,
    names: readonly string[],
  ) {
    let outermost = resolve(folder);
    while (!existsSync(dirname(outermost))) outermost = dirname(outermost);
    if (!existsSync(outermost)) claimNewFile(outermost);
    else for (const name of names) for (const own of [name, `${name}.part`]) claimNewFile(join(folder, own));
  }

  /** Gives the file's final path. The header is written only before the first text. */
  append(name: string, header: string, text: string): string {
    const path = join(this.folder, name);
    mkdirSync(this.folder, { recursive: true });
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
