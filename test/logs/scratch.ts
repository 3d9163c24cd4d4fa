import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A folder that lasts as long as the test file; `save` writes a file there and gives its path. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const save = (content, name = "log.csv") => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, save };
}
