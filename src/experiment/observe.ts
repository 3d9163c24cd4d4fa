import type { Finding, Subject } from "../measures/measure.js";
import type { Roots } from "../model/address.js";
import type { Scenario } from "../scenario/schema.js";
import type { Observation, Where } from "../theory/observations.js";
import { loneFindings } from "./lone-findings.js";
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
  const missing = (metric: string, where: Where): Error =>
    new Error(`the measures ${tally.groups.join(", ")} give no ${metric} for ${JSON.stringify(where)}`);
  const findings: Finding[][] = [];
  return {
    layout,
    value(metric, where = {}): number {
      const row = rows.findLast(({ quantity }) => quantity.metric === metric && fits(quantity, where));
      if (!row) throw missing(metric, where);
      const { quantity, group, lasting } = row;
      const sums = lasting
        ? tally.historyOf(group, block)
        : tally.sumsOf(group, block, where.round ?? layout.rounds - 1);
      const value = quantity.refusal?.(sums) === undefined ? quantity.value(sums) : Number.NaN;
      return Number.isFinite(value) ? value : Number.NaN;
    },
    reported(metric, where = {}): number {
      const round = where.round ?? layout.rounds - 1;
      findings[round] ??= loneFindings(plans.task(scenario), plans.registry, roots, replicate, round);
      const row = findings[round].findLast((finding) => finding.metric === metric && fits(finding, where));
      if (!row) throw missing(metric, where);
      return row.estimate ?? Number.NaN;
    },
  };
}

function fits({ stage, round, agent, labels }: Subject, where: Where): boolean {
  return (
    agent === where.agent &&
    (where.stage ?? stage) === stage &&
    (round === undefined || (where.round ?? round) === round) &&
    Object.entries(where.labels ?? {}).every(([name, value]) => labels?.[name] === value)
  );
}
