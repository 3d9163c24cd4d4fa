import { isAbout } from "../analysis/measures/measure.js";
import type { MeasureParams } from "../analysis/measures/replayed.js";
import { type Observation, plainValue, type Where } from "../analysis/theory/observations.js";
import type { Roots } from "../engine/address.js";
import { InputError } from "../kernel/input-error.js";
import type { Scenario } from "../scenario/schema.js";
import { type LoneFinding, loneFindings } from "./lone-replicate.js";
import type { Plans } from "./plans.js";
import { readoutOf } from "./readout.js";
import { Recorder } from "./recorder.js";

/** Plays one replicate, and keeps nothing of it but the sums of its measures. */
export function observeReplicate(
  scenario: Scenario,
  roots: Roots,
  replicate: number,
  plans: Plans,
  params: MeasureParams = {},
): Observation {
  const block = new Recorder(plans.task(scenario), plans.registry, params).play(roots, replicate);
  const { layout } = plans.plan(scenario);
  const readout = readoutOf(plans.plan(scenario), plans.registry, params);
  const missing = (metric: string, { stage }: Where): Error => {
    const unless = params.replayed ? ", or the condition's `replayed` leaves it out" : "";
    return new InputError(`this scenario has no mechanism that gives ${metric}${stage ? ` at ${stage}` : ""}${unless}`);
  };
  const findings: LoneFinding[][] = [];
  return {
    layout,
    value(metric, where = {}): number {
      const found = readout.find(metric, where, block);
      if (!found) throw missing(metric, where);
      return plainValue(...found);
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
