// Writes all that is derived from the definitions in the source: the scenario's JSON Schema and TypeScript type, and four
// pages of the reference. Build first. With --check, it only compares.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadRegistry } from "../dist/catalog/load.js";
import { editorSchema } from "../dist/scenario/reference.js";
import { commandsPage } from "./generate/commands.js";
import { extensionPointsPage } from "./generate/extension-points.js";
import { keysPage } from "./generate/keys.js";
import { metricsPage } from "./generate/metrics.js";
import { scenarioType } from "./generate/scenario-type.js";

const ROOT = new URL("../", import.meta.url);
const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

const schema = editorSchema(await loadRegistry([]));
const files = {
  "scenario.schema.json": JSON.stringify(schema, null, 2),
  "src/scenario/built-in-scenario.ts": scenarioType(schema),
  "docs/reference/commands.md": commandsPage(),
  "docs/reference/keys.md": await keysPage(),
  "docs/reference/metrics.md": await metricsPage(),
  "docs/reference/extension-points.md": await extensionPointsPage(),
};

for (const [name, input] of Object.entries(files)) {
  const command = [BIOME, "format", `--stdin-file-path=${name}`];
  const text = execFileSync(process.execPath, command, { cwd: ROOT, input, encoding: "utf8" });
  const file = new URL(name, ROOT);
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, "utf8") !== text) {
    console.error(`${name} is out of date: run node scripts/generate.js`);
    process.exitCode = 1;
  }
}
