import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, nodeInto, pathOf, scratch } from "./programs.js";
import { comparison, figure } from "./table.js";

const REPLICATES = 100;
const MOST_MEGABYTES = 300;
const MOST_WHEN_LARGE = 600;

/** The peak of `run jury` with these arguments. What it prints goes to a file, since that may be gigabytes. */
function peakOf(args, stored) {
  const folder = mkdtempSync(join(scratch, "memory-"));
  const printed = openSync(join(folder, "printed"), "w+");
  const run = ["run", "jury", ...args, "--workers", 2, ...(stored ? ["--out", join(folder, "out")] : [])];
  nodeInto(printed, "--require", pathOf("scripts/benchmark/peak-memory.cjs"), COMMAND, ...run);
  const end = Buffer.alloc(32);
  readSync(printed, end, 0, end.length, fstatSync(printed).size - end.length);
  closeSync(printed);
  rmSync(folder, { recursive: true });
  return Number(`${end}`.trim().split("\n").at(-1)) / 1e6;
}

function megabytes(replicates, stored) {
  return peakOf(["--set", "tasks.count=1000", "--replicates", replicates], stored);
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

const crowd = (agents, rounds) => ["--set", `agents.0.count=${agents}`, "--set", `rounds=${rounds}`];

/** Three paths, with 100 values on each of the first two. */
function sweep(cells) {
  const values = (count) => Array.from({ length: count }, (_, k) => (400 + 4 * k) / 1000);
  const axes = { correlation: values(100), "agents.0.accuracy": values(100), "agents.0.abstain": values(cells / 1e4) };
  return ["--set", `sweep=${JSON.stringify(axes)}`];
}

/** A large run beside one of a tenth of its size. Tasks take no memory, so both have the fewest. */
function large(what, size, argsAt, stored) {
  const fewest = ["--replicates", 2, "--set", "tasks.count=1"];
  const [tenth, whole] = [size / 10, size].map((own) => peakOf([...fewest, ...argsAt(own)], stored));
  const ours = `${figure(whole)} MB`;
  const row = comparison({ what, ours, against: "a tenth of it", theirs: `${figure(tenth)} MB`, ratio: whole / tenth });
  return { ...row, target: `under ${MOST_WHEN_LARGE} MB`, met: whole < MOST_WHEN_LARGE ? "yes" : "no" };
}

/** These take minutes each, and up to 4 GB of the temporary folder. */
export const LARGE = {
  "memory-rounds": () => [
    large("memory of 800 agents × 4,000 rounds, with `--out`", 4000, (rounds) => crowd(800, rounds), true),
    large("memory of 1,000 agents × 10,000 rounds, with `--json`", 10_000, (rounds) => [
      ...crowd(1000, rounds),
      "--json",
    ]),
  ],
  "memory-cells": () => [large("memory of 100,000 cells, with `--out`", 1e5, sweep, true)],
};
