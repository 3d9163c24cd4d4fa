import { readFileSync } from "node:fs";

/** A part of the explorer, as the build bundled it for browsers. */
export function explorerFile(name: "page.js" | "page.css" | "engine.js" | "LICENSES.txt"): string {
  return readFileSync(new URL(`../explorer/${name}`, import.meta.url), "utf8");
}
