// Speed and memory beside their peers and targets, as the Markdown tables of docs/benchmarks.md.
// Usage: npm run benchmark [-- NAME...]. Set PYTHON to an interpreter that has numpy, scipy and simpy, EARLIER to
// the dist/cli/main.js of a build to compare with, and PILOT to an answer log.

import { cpus } from "node:os";
import { death, halfLife, measures, panel, pilot } from "./benchmark/answers.js";
import { GROWTH } from "./benchmark/growth.js";
import { memory } from "./benchmark/memory.js";
import { deliberation, jury, mixed } from "./benchmark/peers.js";
import { start } from "./benchmark/start.js";
import { markdown } from "./benchmark/table.js";
import { workers } from "./benchmark/workers.js";

const TABLES = [
  { panel, pilot, measures, "half-life": halfLife, death },
  { jury, deliberation, mixed, workers, start, memory },
  GROWTH,
];

const known = TABLES.flatMap(Object.keys);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`${unknown} is not a benchmark; they are ${known.join(", ")}`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}`);
for (const table of TABLES) {
  const rows = Object.entries(table).flatMap(([name, measure]) => {
    if (!names.includes(name)) return [];
    console.error(`measuring ${name}`);
    return measure();
  });
  if (rows.length > 0) console.log(`\n${markdown(rows)}`);
}
