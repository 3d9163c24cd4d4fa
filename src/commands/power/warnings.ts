import { isDeepStrictEqual } from "node:util";
import { type CurvePoint, isNonzero, type MeanEstimate } from "../../analysis/inference/power/curve.js";
import { isPaired } from "../../analysis/inference/tests/test.js";
import type { Source } from "../../analysis/rows.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment } from "../../experiment/studies.js";
import { clustersIn } from "../../forecast/warnings.js";
import type { Scenario } from "../../scenario/schema.js";
import { outcomeScale } from "./experiment.js";
import type { FalsePositives } from "./false-positives.js";
import { forHypothesis } from "./obstacles.js";
import type { EffectRow, PowerLists, RequiredRow } from "./rows.js";

const CEILING = 0.98;

interface Findings {
  readonly armMeans: readonly number[];
  readonly effects: readonly MeanEstimate[];
  readonly curve: readonly CurvePoint[];
  readonly nulls: readonly FalsePositives[];
  readonly dropped: number;
  readonly sources: readonly Source[];
}

/** What a reader must know before using one cell's numbers. */
export function warningsOf(experiment: Experiment, plans: Plans, findings: Findings): string[] {
  const { arms, hypotheses } = experiment;
  const { armMeans, effects, curve, nulls, dropped, sources } = findings;
  const compiled = arms.map(({ scenario }) => plans.plan(scenario));
  const [first] = hypotheses;
  const reusesOtherAnswers = arms.some((arm) =>
    arms.some(
      (other) =>
        other.keys.response === arm.keys.response &&
        !isDeepStrictEqual(recorded(arm.scenario), recorded(other.scenario)),
    ),
  );
  return [
    ...armMeans.map(
      (mean, arm) =>
        outcomeScale(first.outcome, compiled[arm].layout, plans) !== "real" &&
        arms.length > 1 &&
        Math.max(mean, 1 - mean) > CEILING &&
        `the ${arms[arm].name} arm's ${first.name} is ${mean.toFixed(4)}, ${mean > CEILING ? "above 0.98" : "below 0.02"}: ` +
          "the result rests on rare tasks, which the model may get wrong",
    ),
    ...hypotheses.map(
      ({ rule, effect }, k) =>
        rule === "difference" &&
        !effect &&
        !isNonzero(effects[k]) &&
        `the true effect${forHypothesis(experiment, k)} cannot be told from 0; if it is 0, power is the false-positive rate`,
    ),
    ...nulls.map(({ world, reason }) => world !== "none" && reason),
    curve.some(({ failed }) => failed > 0) &&
      "some tests could not be computed, as when the outcome does not vary or a fit fails; they count as not significant",
    dropped > 0 &&
      `${Number((100 * dropped).toPrecision(2))}% of rows were left out of a test, since its outcome was undefined in some arm`,
    reusesOtherAnswers &&
      sources.some((source) => source !== "log") &&
      "shares: answers overstates power unless the same recorded answers are aggregated again, " +
        "and these arms differ in more than that",
    ...hypotheses.map(
      ({ test, design }) =>
        isPaired(design) &&
        (test === "proportions" || test === "welch-t") &&
        `the ${test} test ignores that the arms meet the same tasks; a paired test usually needs fewer`,
    ),
    compiled.some(({ isOracle }) => isOracle) &&
      "an oracle protocol knows what no real group does: read its arm as a bound. " +
        "The protocol “evidence” is one until the scenario gives it an assumed correlation of errors",
  ].filter((warning) => typeof warning === "string");
}

/** The size is right for a declared effect whatever the pilot says, but a study may be pointless if that effect is not there. */
export function declaredWarnings(
  experiment: Experiment,
  effects: readonly Pick<EffectRow, "pilotLower" | "pilotUpper">[],
): string[] {
  return experiment.hypotheses.flatMap(({ effect }, k) => {
    const { pilotLower = -Infinity, pilotUpper = Infinity } = effects[k];
    if (!effect || (effect > 0 ? pilotUpper >= effect : pilotLower <= effect)) return [];
    const interval = `${pilotLower.toFixed(3)} to ${pilotUpper.toFixed(3)}`;
    return `the pilot speaks against an effect of ${effect}${forHypothesis(experiment, k)}: its own 95% interval is ${interval}. The study has its power only if that effect is there`;
  });
}

export function clusterWarnings(scenario: Scenario, designEffect: number | undefined): string[] {
  const clusters = clustersIn(scenario);
  if (clusters === undefined) return [];
  const more = designEffect ? `about ${Math.max(1, designEffect).toFixed(1)} times as many tasks` : "more tasks";
  return [
    `the pilot's items came in ${clusters} clusters, and this size and test are for tasks drawn one by one from the whole pool. ` +
      `A study that samples whole clusters like the pilot's needs ${more}, and a test by cluster (analyze --cluster)`,
  ];
}

/** All that shapes the agents' answers. A panel that does not talk can be cut to any size afterwards. */
function recorded(scenario: Scenario): object {
  const { decision: _decision, costs: _costs, gates, tasks, agents, ...rest } = scenario;
  const panel = scenario.discussion.turns > 0 ? agents : agents.map((group) => ({ ...group, count: 0, price: 0 }));
  return { ...rest, panel, gates: [gates.agenda, gates.review], tasks: { ...tasks, loss: null } };
}

type Reasons = Pick<RequiredRow, "cell" | "reason" | "budgetReason" | "assuredReason"> &
  Partial<Pick<RequiredRow, "obstacle">>;

/** The reasons for each size or value that is missing, or whose interval has an open end. */
export function notesOf({ required, solved }: Pick<PowerLists, "required" | "solved">): PowerLists["warnings"] {
  const notes = ({ cell, obstacle, reason, budgetReason, assuredReason }: Reasons): PowerLists["warnings"] =>
    [reason, budgetReason, !obstacle && assuredReason].flatMap((message) => (message ? { cell, message } : []));
  return [...required, ...solved].flatMap(notes);
}
