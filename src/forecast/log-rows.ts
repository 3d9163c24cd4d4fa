import type { Miss } from "../analysis/inference/forecast.js";
import { estimateAll } from "../analysis/inference/monte-carlo.js";
import { accuracy } from "../analysis/measures/accuracy.js";
import { combine } from "../analysis/measures/combine.js";
import type { Estimate, Measure, Quantity, Subject } from "../analysis/measures/measure.js";
import { PairCounts } from "../analysis/measures/pair-counts.js";
import { effectiveAgents, errorCorrelation, pairQuantities } from "../analysis/measures/pair-statistics.js";
import { SameWrong } from "../analysis/measures/same-wrong.js";
import { rootsOf } from "../engine/address.js";
import type { Plans } from "../experiment/plans.js";
import type { Layout } from "../records/layout.js";
import { addTo } from "../stats/vectors.js";
import type { Anchor } from "./anchor.js";
import { LogPlayer, repeatsFor } from "./log-player.js";
import { lessLuck, logReader, showsMetric } from "./logged.js";

/** The pairs of more agents than this take too much memory to keep for every group of a log. */
const MOST_PAIRED = 50;

/** One metric as the log gives it. */
export interface LogRow extends Pick<Miss, "log" | "range"> {
  readonly interval: Estimate;
}

/** The groups of measures that can be read from the log of this world. */
export function loggedGroups({ agents, panel }: Layout): string[] {
  return agents.length > 1 && agents.length <= MOST_PAIRED && !panel ? ["accuracy", "errors"] : ["accuracy"];
}

/** Names a row of those groups, whatever its round. */
export function subjectKey(metric: string, agent: string | null | undefined, turn: unknown): string {
  return JSON.stringify([metric, agent ?? null, turn ?? null]);
}

/** The part of the group `errors` that needs answers alone. */
function pairErrors({ agents, options }: Layout): Measure {
  const sameWrong = new SameWrong(options);
  const pairs = new PairCounts(agents.length, sameWrong.size);
  return {
    size: sameWrong.size + pairs.size,
    add(record, sums): void {
      sameWrong.add(record, sums);
      pairs.add(record.firstStances, record.truth, sums);
    },
    flush: (sums) => pairs.flush(sums),
    quantities(): Quantity[] {
      const correlation = errorCorrelation(pairs, agents.length);
      const effective = effectiveAgents("effectiveAgents", correlation, agents.length);
      return [correlation, effective, ...sameWrong.quantities(), ...pairQuantities(pairs, agents.length)];
    },
  };
}

/** Measures the anchor on the log, with the code that measures a run. */
export function logRows(anchor: Anchor, groups: readonly string[], plans: Plans): Map<string, LogRow> {
  const { scenario, excerpt } = anchor;
  const plan = plans.plan(scenario);
  const measure = combine(
    groups.map((group) => (group === "errors" ? pairErrors(plan.layout) : accuracy.compile({}, plan.layout))),
  );
  const player = new LogPlayer(plan, excerpt, rootsOf(scenario.seed));
  const blocks = Array.from({ length: anchor.groups }, () => new Float64Array(measure.size));
  const sums = new Float64Array(measure.size);
  const most = repeatsFor(excerpt.items.length);
  for (const [index, item] of excerpt.items.entries()) {
    let played = 0;
    do measure.add(player.play(item, index, played), sums);
    while (++played < most && player.varies);
    measure.flush?.(sums);
    addTo(blocks[item.unit % blocks.length], anchor.weightOf(item) / played, sums);
    sums.fill(0);
  }
  const quantities = measure.quantities().filter(({ metric }) => showsMetric(anchor, metric));
  // The groups that hold none of the anchor's items would add degrees of freedom and no information.
  const intervals = estimateAll(
    quantities,
    blocks.filter((block) => block.some(Boolean)),
  );
  const read = logReader(blocks, anchor);
  const keyOf = ({ metric, agent, labels }: Subject): string => subjectKey(metric, agent, labels?.turn);
  return new Map(
    quantities.flatMap((quantity, k) => {
      if (intervals[k].se === null) return [];
      const log = read((own) => quantity.value(own) + lessLuck(anchor, quantity.metric));
      return [[keyOf(quantity), { log, range: quantity.range, interval: intervals[k] }]];
    }),
  );
}
