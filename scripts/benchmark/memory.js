import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, node, pathOf, scratch } from "./programs.js";
import { comparison, figure } from "./table.js";

const REPLICATES = 100;
const MOST_MEGABYTES = 300;

function megabytes(replicates, stored) {
  const run = ["run", "jury", "--set", "tasks.count=1000", "--workers", 2, "--replicates", replicates];
  const out = stored ? ["--out", mkdtempSync(join(scratch, "out-"))] : [];
  const printed = node("--require", pathOf("scripts/benchmark/peak-memory.cjs"), COMMAND, ...run, ...out);
  return Number(printed.trim().split("\n").at(-1)) / 1e6;
}

export function memory() {
  return [false, true].map((stored) => {
    const [few, many] = [REPLICATES, 100 * REPLICATES].map((replicates) => megabytes(replicates, stored));
    const row = comparison({
      what: `memory at 100× the replicates${stored ? ", with `--out`" : ""}`,
      ours: `${figure(many)} MB`,
      against: `${REPLICATES} replicates`,
      theirs: `${figure(few)} MB`,
      ratio: many / few,
      under: 1.2,
    });
    return { ...row, target: `${row.target} and ${MOST_MEGABYTES} MB`, met: many < MOST_MEGABYTES ? row.met : "no" };
  });
}
