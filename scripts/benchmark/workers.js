import { availableParallelism } from "node:os";
import { alternate, median, ratios, timed } from "./programs.js";
import { comparison, figure, skipped } from "./table.js";

const PASSES = 3;
const REPLICATES = 400;
const TASKS = 2000;

export function workers() {
  if (availableParallelism() < 2) return [skipped("two workers", "one worker", "there is one core")];
  const input = { scenario: "deliberation", replicates: REPLICATES, set: { "tasks.count": TASKS } };
  const [two, one] = alternate(
    PASSES,
    [2, 1].map((workers) => () => timed("simulation", { ...input, workers })),
  );
  const row = (what, time, least) => {
    const [ours, theirs] = [two, one].map((passes) => passes.map((pass) => (REPLICATES * TASKS) / pass[time]));
    const shown = (rates) => `${figure(median(rates))} tasks/s`;
    const ratio = ratios(ours, theirs);
    return comparison({ what, ours: shown(ours), against: "one worker", theirs: shown(theirs), ratio, least });
  };
  return [row("two workers", "warmSeconds", 1.8), row("two workers, with start-up", "seconds")];
}
