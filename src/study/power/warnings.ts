import { isDeepStrictEqual } from "node:util";
import type { Plans } from "../../experiment/plans.js";
import { type CurvePoint, isNonzero, type MeanEstimate } from "../../inference/power/curve.js";
import type { Cell } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import { ARMS, outcomeScales, settingsOf } from "./experiment.js";

const CEILING = 0.98;

export interface Findings {
  readonly armMeans: readonly number[];
  readonly effect: MeanEstimate;
  readonly curve: readonly CurvePoint[];
}

/** What a reader must know before using one cell's numbers. */
export function warningsOf(cell: Cell, plans: Plans, { armMeans, effect, curve }: Findings): string[] {
  const { outcome, shares, test } = settingsOf(cell.scenario);
  const scales = outcomeScales(cell, plans);
  const compiled = cell.arms.map((arm) => plans.plan(arm));
  return [
    ...armMeans.map(
      (mean, arm) =>
        scales[arm] !== "real" &&
        Math.max(mean, 1 - mean) > CEILING &&
        `the ${ARMS[arm]} arm's ${outcome} is ${mean.toFixed(4)}, ${mean > CEILING ? "above 0.98" : "below 0.02"}: ` +
          "the result rests on rare tasks, which the model may get wrong",
    ),
    !isNonzero(effect) && "the true effect cannot be told from 0; if it is 0, power is the false-positive rate",
    curve.some(({ failed }) => failed > 0) &&
      "some tests could not be computed, as when the outcome does not vary; they count as not significant",
    shares === "answers" &&
      !isDeepStrictEqual(recorded(cell.arms[0]), recorded(cell.arms[1])) &&
      "shares: answers overstates power unless the same recorded answers are aggregated again, " +
        "and these arms differ in more than that",
    shares !== "none" &&
      (test === "proportions" || test === "welch-t") &&
      `the ${test} test ignores that the arms meet the same tasks; a paired test usually needs fewer`,
    compiled.some(({ protocol }) => protocol.oracle) &&
      "an oracle protocol knows what no real group does: read its arm as a bound",
  ].filter((warning) => typeof warning === "string");
}

/** All that shapes the agents' answers. A panel that does not talk can be cut to any size afterwards. */
function recorded(scenario: Scenario): object {
  const { decision: _decision, costs: _costs, gates, tasks, agents, ...rest } = scenario;
  const panel = scenario.discussion.turns > 0 ? agents : agents.map((group) => ({ ...group, count: 0 }));
  return { ...rest, panel, gates: [gates.agenda, gates.review], tasks: { ...tasks, loss: null } };
}
