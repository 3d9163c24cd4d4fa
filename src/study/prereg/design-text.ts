import type { Hypothesis } from "../../experiment/studies.js";
import type { Shares } from "../../scenario/power-schema.js";
import { hypothesesOf, outcomeName } from "../power/experiment.js";
import { contrastFactors, type Factor } from "../power/factors.js";
import { blocks, bullets, code, sentences, series, settings, table, text } from "./markup.js";
import type { Planned } from "./planned.js";

const SHARES: Record<Shares, string> = {
  items: "the same tasks, answered afresh",
  answers: "the same recorded answers, aggregated again",
  none: "different tasks",
};

const TESTS = new Map([
  ["mcnemar", "McNemar's exact test"],
  ["proportions", "the pooled z test of two proportions, without continuity correction"],
  [
    "t",
    "a t test of the contrast, paired where arms meet the same tasks and by Welch and Satterthwaite where they do not",
  ],
  ["paired-t", "the paired t test"],
  ["welch-t", "Welch's t test"],
  ["logistic", "logistic regression on the arms, by Wald's test"],
  ["logistic-robust", "logistic regression on the arms, with errors clustered by task"],
  ["cluster-robust", "linear regression on the arms, with errors clustered by task"],
  ["mixed", "a logistic mixed model with a random intercept per task"],
  ["twins-robust", "the mean difference within twin pairs, with errors clustered both by task and by library pair"],
  ["twins-mixed", "a logistic mixed model with crossed random intercepts for task and library pair"],
]);

const TWIN_ESTIMANDS = new Map([
  ["twins-robust", "Selectivity J: the share of sound twins that pass the last gate, minus the share of false twins."],
  ["twins-mixed", "The log-odds ratio of passing the last gate, for a sound twin against its false twin."],
]);

export const readsTwins = (test: string): boolean => TWIN_ESTIMANDS.has(test);
export const labelOf = (k: number): string => `H${k + 1}`;

function claimOf({ rule, direction, margin }: Hypothesis): string {
  if (rule === "equivalence") return `lies within ±${margin}`;
  if (direction === "either") return margin > 0 ? `lies beyond ±${margin}` : "differs from 0";
  return direction === "greater" ? `is above ${margin}` : `is below ${-margin}`;
}

/** A few words for the estimand. */
function subjectOf({ factors, power, experiment }: Planned, k: number): string {
  const { test, outcome, design } = experiment.hypotheses[k];
  const { given } = hypothesesOf(power)[k];
  const measured = code(outcomeName(outcome));
  const crossed = contrastFactors(factors, given).map((factor) => text(factors[factor].name));
  if (readsTwins(test)) return "the gates' selectivity on twins";
  if (factors.length === 0) return `mean ${measured}`;
  if (crossed.length === 0) {
    const arms = experiment.arms.flatMap(({ name }, arm) => (design.weights[arm] === 0 ? [] : code(name)));
    return `${design.weights.some((weight) => weight < 0) ? "a contrast of" : "the level of"} ${measured} in ${series(arms)}`;
  }
  if (crossed.length > 1) return `the ${crossed.join(" × ")} interaction in ${measured}`;
  return `the effect of ${power.factors ? crossed[0] : "the treatment"} on ${measured}`;
}

export function hypothesisText(study: Planned): string {
  return bullets(
    study.experiment.hypotheses.map(
      (hypothesis, k) => `**${labelOf(k)}** (${text(hypothesis.name)}): ${subjectOf(study, k)} ${claimOf(hypothesis)}.`,
    ),
  );
}

export function armsText({ power, factors, experiment, cell }: Planned): string {
  const { rounds, tasks } = cell.scenario;
  const unit =
    power.unit === "tasks"
      ? "The unit of analysis is the task."
      : `The unit of analysis is a whole replicate, of ${rounds > 1 ? `${rounds} rounds of ` : ""}${tasks.count} tasks.`;
  if (factors.length === 0) return `The study has one arm. ${unit}`;
  const shape =
    factors.length > 1 ? `a ${factors.map(({ levels }) => levels.length).join(" × ")} factorial, with ` : "";
  const rows = factors.flatMap(({ name, shares, levels }) =>
    levels.map((level, k) => [
      power.factors && k === 0 ? text(name) : "",
      text(level.name),
      settings(level.overrides) || "the model as it stands",
      power.factors && k === 0 ? SHARES[shares] : "",
    ]),
  );
  return blocks(
    sentences(
      `The study ${shape ? `is ${shape}` : "has "}${experiment.arms.length} arms of equal size.`,
      !power.factors && `They use ${SHARES[power.shares]}.`,
      unit,
    ),
    table(["factor", power.factors ? "level" : "arm", "sets", "its levels use"], rows),
  );
}

function differenceOf({ levels }: Factor): string {
  return `${code(levels[levels.length - 1].name)} minus ${code(levels[0].name)}`;
}

function estimandOf({ factors, power, experiment }: Planned, k: number): string {
  const { test, outcome, design } = experiment.hypotheses[k];
  const { given } = hypothesesOf(power)[k];
  const twins = TWIN_ESTIMANDS.get(test);
  if (twins) return sentences(twins, factors.length > 0 && `It is read in the arm ${code(experiment.arms[0].name)}.`);
  const mean = `mean ${code(outcomeName(outcome))} per ${power.unit.slice(0, -1)}`;
  if (factors.length === 0) return `The ${mean}.`;
  if (typeof given.contrast === "object") {
    const terms = experiment.arms.flatMap(({ name }, arm) =>
      design.weights[arm] === 0 ? [] : `${code(name)} by ${design.weights[arm]}`,
    );
    const only = design.weights.indexOf(1);
    if (terms.length === 1 && only >= 0) return `The ${mean} in the arm ${code(experiment.arms[only].name)}.`;
    return `The sum of the arms' ${mean}, weighting ${series(terms)}.`;
  }
  const crossed = contrastFactors(factors, given).map((factor) => factors[factor]);
  const held = Object.entries(given.at).map(([name, level]) => `${text(name)} is ${code(level)}`);
  const averaged = factors.filter((factor) => !crossed.includes(factor) && !Object.hasOwn(given.at, factor.name));
  const [inner, ...outer] = crossed.toReversed();
  const change = ({ name, levels }: Factor): string =>
    `as ${text(name)} goes from ${code(levels[0].name)} to ${code(levels[levels.length - 1].name)}`;
  const clauses = [
    `${outer.length > 0 ? "The change in the" : "The"} difference in ${mean} (${power.factors ? `${text(inner.name)}: ` : ""}${differenceOf(inner)})` +
      (outer.length > 0 ? ` ${outer.map(change).join(", and the change in that ")}` : ""),
    held.length > 0 && `where ${series(held)}`,
    averaged.length > 0 && `averaged over ${series(averaged.map(({ name }) => text(name)))}`,
  ];
  return `${clauses.filter(Boolean).join(", ")}.`;
}

export function estimandText(study: Planned, scaleOf: (test: string) => string | undefined): string {
  return bullets(
    study.experiment.hypotheses.map(({ test }, k) => {
      const scale = !readsTwins(test) && scaleOf(test);
      return sentences(`**${labelOf(k)}.**`, estimandOf(study, k), scale && `It is taken on the ${text(scale)} scale.`);
    }),
  );
}

function levelOf({ rule, direction, margin }: Hypothesis, alpha: number): string {
  if (rule === "equivalence") return `The equivalence margin is ±${margin}: two one-sided tests, each at α = ${alpha}.`;
  const side = direction === "greater" ? "positive" : "negative";
  return sentences(
    rule === "minimum-effect"
      ? `The margin, the smallest effect of interest, is ${margin}; the test against it is two-sided at α = ${alpha}.`
      : `There is no margin: the test is against 0, two-sided at α = ${alpha}.`,
    direction !== "either" && `Only a ${side} result counts, so the nominal false-positive rate is ${alpha / 2}.`,
  );
}

export function analysisText({ experiment: { hypotheses, alpha, holm } }: Planned): string {
  const lines = hypotheses.map((hypothesis, k) => {
    const { test, rule, testParams } = hypothesis;
    const method = TESTS.get(test === rule ? "t" : test) ?? `the test ${code(test)}`;
    const params = settings(testParams);
    return `**${labelOf(k)}** is tested by ${method}${params && ` (${params})`}. ${levelOf(hypothesis, alpha)}`;
  });
  return blocks(
    bullets(lines),
    hypotheses.length > 1 &&
      (holm
        ? "The p-values are adjusted by Holm's method."
        : "All hypotheses must succeed, so no correction for multiplicity is needed."),
  );
}

export function decisiveText({ experiment: { hypotheses } }: Planned): string {
  const shown = hypotheses.map((hypothesis, k) => `the estimand of ${labelOf(k)} ${claimOf(hypothesis)}`);
  return sentences(
    `The claim is supported if ${hypotheses.length > 1 ? "the tests all show" : "the test shows"} that ${series(shown)}.`,
    "Otherwise it is not supported, which does not show that it is false.",
    "A test that cannot be computed counts as not significant.",
  );
}
