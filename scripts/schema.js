// Writes scenario.schema.json, its TypeScript type and docs/reference/keys.md from the built package.
// With --check, only compares.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadRegistry } from "../dist/catalog/load.js";
import { editorSchema, scenarioKeys } from "../dist/scenario/reference.js";
import { scenarioType } from "./scenario-type.js";

const ROOT = new URL("../", import.meta.url);
const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

const INTRODUCTION = `# Scenario reference

<!-- Written by scripts/schema.js from the keys' own labels and descriptions in the source. Do not edit. -->

Every key that a [scenario](scenarios.md) may hold. \`[]\` stands for a list's entry, and \`NAME\` for a name or
path of your choosing. A section without a default is off until you write it; \`{}\` turns it on with its keys' defaults.
The label is what tables and figures call the key.
[The manual's pages](../README.md) explain the mechanisms behind the keys.`;

const code = (text) => `\`${text}\``;

function flow(value) {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([key, inner]) => `${key}: ${flow(inner)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

const typeText = (type) => type.replace(/[\w-]+( \| [\w-]+)+/g, (choices) => choices.split(" | ").map(code).join(", "));

function table(keys) {
  const rows = keys.map(({ path, title, type, default: usual, description }) => [
    code(path),
    title,
    typeText(type),
    usual === null ? "" : code(flow(usual)),
    description,
  ]);
  const header = [["key", "label", "takes", "default", "meaning"], Array(5).fill("---")];
  return [...header, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function page(keys) {
  const tops = keys.filter(({ path }) => /^\w+$/.test(path));
  const sections = tops.map(({ path }) => [path, keys.filter((key) => /^\w+/.exec(key.path)[0] === path)]);
  // A long list of choices would widen every row of a shared table.
  const apart = (own) => own.length > 1 || own[0].type.length > 120;
  const plain = sections.flatMap(([, own]) => (apart(own) ? [] : own));
  const tables = sections.flatMap(([path, own]) => (apart(own) ? [`## ${code(path)}`, table(own)] : []));
  return `${[INTRODUCTION, "## Single keys", table(plain), ...tables].join("\n\n")}\n`;
}

const registry = await loadRegistry([]);
const files = {
  "scenario.schema.json": JSON.stringify(editorSchema(registry), null, 2),
  "src/scenario/built-in-scenario.ts": scenarioType(editorSchema(registry)),
  "docs/reference/keys.md": page(scenarioKeys(registry)),
};

for (const [name, input] of Object.entries(files)) {
  const command = [BIOME, "format", `--stdin-file-path=${name}`];
  const text = execFileSync(process.execPath, command, { cwd: ROOT, input, encoding: "utf8" });
  const file = new URL(name, ROOT);
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (readFileSync(file, "utf8") !== text) {
    console.error(`${name} is out of date: run node scripts/schema.js`);
    process.exitCode = 1;
  }
}
