import { isAbout } from "../analysis/measures/measure.js";
import { type Observation, plainValue, type Where } from "../analysis/theory/observations.js";
import type { Roots } from "../engine/address.js";
import { InputError } from "../kernel/input-error.js";
import type { Scenario } from "../scenario/schema.js";
import { type LoneFinding, loneFindings } from "./lone-replicate.js";
import type { Plans } from "./plans.js";
import { Recorder } from "./recorder.js";

/** Plays one replicate, and keeps nothing of it but the sums of its measures. */
export function observeReplicate(scenario: Scenario, roots: Roots, replicate: number, plans: Plans): Observation {
  const recorder = new Recorder(plans.task(scenario), plans.registry);
  const block = recorder.play(roots, replicate);
  const { tally } = recorder;
  const { layout } = plans.plan(scenario);
  const rows = tally.measures.flatMap((measure, group) => [
    ...measure.quantities().map((quantity) => ({ quantity, group, lasting: false })),
    ...(measure.history?.quantities() ?? []).map((quantity) => ({ quantity, group, lasting: true })),
  ]);
  const missing = (metric: string, { stage }: Where): Error =>
    new InputError(`this scenario has no mechanism that gives ${metric}${stage ? ` at ${stage}` : ""}`);
  const findings: LoneFinding[][] = [];
  return {
    layout,
    value(metric, where = {}): number {
      const row = rows.findLast(({ quantity }) => quantity.metric === metric && isAbout(quantity, where));
      if (!row) throw missing(metric, where);
      const { quantity, group, lasting } = row;
      const sums = lasting
        ? tally.historyOf(group, block)
        : tally.sumsOf(group, block, where.round ?? layout.rounds - 1);
      return plainValue(quantity, sums);
    },
    reported(metric, where = {}): number {
      const round = where.round ?? layout.rounds - 1;
      findings[round] ??= loneFindings(new Recorder(plans.task(scenario), plans.registry), roots, replicate, round);
      const row = findings[round].findLast((finding) => finding.metric === metric && isAbout(finding, where));
      if (!row) throw missing(metric, where);
      return row.estimate ?? Number.NaN;
    },
  };
}
