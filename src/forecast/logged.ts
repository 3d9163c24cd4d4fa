import type { Miss } from "../analysis/inference/forecast.js";
import { totalOf } from "../analysis/inference/monte-carlo.js";
import { groupsInResample } from "../analysis/inference/pilot-groups.js";
import { addTo } from "../stats/vectors.js";
import type { Anchor } from "./anchor.js";

/** Metrics that depend on the answers alone, and are plain enough that a small log does not bias them. */
const OF_ANSWERS = new Set([
  ...["accuracy", "memberAccuracy", "finalMemberAccuracy", "consensus", "turnVoteAccuracy", "turnMemberAccuracy"],
  ...["errorCorrelation", "effectiveAgents", "sameWrong", "disagreement", "doubleFault"],
]);

export function showsMetric({ scenario, showsProbabilities, showsCost }: Anchor, metric: string): boolean {
  if (metric === "cost") return showsCost;
  if (metric === "loss") return showsProbabilities || scenario.tasks.loss === "zero-one";
  return OF_ANSWERS.has(metric) || (metric === "brier" && showsProbabilities);
}

/** What is added to the log's value of a metric, to leave out the luck of a design that was picked on that log. */
export function lessLuck({ luck, scenario }: Anchor, metric: string): number {
  if (metric === "loss" && scenario.tasks.loss === "zero-one") return luck;
  return metric === "accuracy" ? -luck : 0;
}

/** Reads any function of a log's sums, which are given by group: on the whole, on each resample, and without each group. */
export function logReader(
  blocks: readonly Float64Array[],
  { resamples, units }: Pick<Anchor, "resamples" | "units">,
): (value: (sums: Float64Array) => number) => Miss["log"] {
  const total = totalOf(blocks);
  const drawn = resamples.map((resample) => {
    const sums = new Float64Array(total.length);
    for (const [group, times] of groupsInResample(resample, units).entries()) addTo(sums, times, blocks[group]);
    return sums;
  });
  const rests = blocks.map((block) => total.map((sum, at) => sum - block[at]));
  return (value) => ({ estimate: value(total), draws: drawn.map(value), leftOut: rests.map(value) });
}
