// Exports each scenario as an experiment, judges its logs, and holds the result against the simulated study's.
// Usage: node scripts/log-round-trip.js [FOLDER or SCENARIO…]; by default every shipped world of check and certify.
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { certify, check, exportLogs } from "../dist/index.js";
import { expandFolder } from "../dist/scenario/load.js";

const given = process.argv.slice(2);
const names = (given.length > 0 ? given : ["death", "certify", "predictions"]).flatMap(expandFolder);
const seconds = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part, 0) / 1e6;
const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".csv"))
    .reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

console.log(["scenario", "same findings", "largest difference", "trials", "MB", "export s", "judge s"].join("\t"));
for (const name of names) {
  const out = mkdtempSync(join(tmpdir(), "dissensus-logs-"));
  const judge = name.includes("certify/") ? certify : check;
  const simulated = (await judge(name, { workers: 1 })).toJSON().clauses;
  const start = seconds();
  const { tasks } = await exportLogs(name, { out, workers: 1 });
  const exported = seconds();
  const logged = (await judge(name, { logs: out, workers: 1 })).toJSON().clauses;
  const times = [exported - start, seconds() - exported].map((time) => time.toFixed(1));
  const apart = (a, b) => (a === b ? 0 : a === null || b === null ? Number.POSITIVE_INFINITY : Math.abs(a - b));
  const differences = simulated.flatMap((row, k) => ["estimate", "se"].map((key) => apart(row[key], logged[k][key])));
  const same = simulated.every((row, k) => row.finding === logged[k].finding && row.state === logged[k].state);
  const largest = Math.max(...differences);
  console.log([name, same, largest.toExponential(1), tasks, (bytesIn(out) / 1e6).toFixed(1), ...times].join("\t"));
  if (!same || largest > 1e-6) process.exitCode = 1;
  rmSync(out, { recursive: true });
}
