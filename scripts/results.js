// Rebuilds results/: the studies' sizes, the death conditions' rates, the failure modes, the ladder, the maps and one figure.
// Usage: node scripts/results.js [PART…], of figure, studies, death, failures and maps. Together they take about 15 minutes.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { halfLife, report } from "dissensus";

const script = (name) => () =>
  execFileSync(process.execPath, [fileURLToPath(new URL(name, import.meta.url))], { stdio: ["ignore", "ignore", 2] });

async function figure() {
  const out = mkdtempSync(join(tmpdir(), "dissensus-"));
  await halfLife("gamed-gates", { out, set: { "tasks.count": 2000 } });
  const { figures } = await report(out);
  copyFileSync(figures[0], new URL("../results/half-life.svg", import.meta.url));
  rmSync(out, { recursive: true });
}

const PARTS = {
  figure,
  studies: script("study-table.js"),
  death: script("verdict-rates.js"),
  failures: script("failure-tables.js"),
  maps: script("map-tables.js"),
};

const named = process.argv.slice(2);
const unknown = named.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`there is no part "${unknown}"; choose from ${Object.keys(PARTS).join(", ")}`);
for (const part of named.length > 0 ? named : Object.keys(PARTS)) {
  console.error(`building ${part}`);
  await PARTS[part]();
}
