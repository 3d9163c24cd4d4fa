import { contrastFactors } from "../../analysis/inference/contrasts.js";
import type { Hypothesis } from "../../experiment/studies.js";
import type { Content } from "../../report/document.js";
import { listed } from "../../report/format.js";
import { code, text } from "../../report/markdown.js";
import { hypothesesOf, outcomeName } from "../power/experiment.js";
import type { Factor } from "../power/factors.js";
import { bullets, sentences } from "./markup.js";
import type { Planned } from "./planned.js";

const TWIN_ESTIMANDS = new Map([
  ["twins-robust", "Selectivity J: the share of true twins that pass the last gate, minus the share of false twins."],
  ["twins-mixed", "The log-odds ratio of passing the last gate, for a true twin against its false twin."],
]);

export const readsTwins = (test: string): boolean => TWIN_ESTIMANDS.has(test);
export const labelOf = (k: number): string => `H${k + 1}`;

export function claimOf({ rule, direction, margin }: Hypothesis): string {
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
    return `${design.weights.some((weight) => weight < 0) ? "a contrast of" : "the level of"} ${measured} in ${listed(arms)}`;
  }
  if (crossed.length > 1) return `the ${crossed.join(" × ")} interaction in ${measured}`;
  return `the effect of ${power.factors ? crossed[0] : "the treatment"} on ${measured}`;
}

export function hypothesisText(study: Planned): Content {
  return bullets(
    study.experiment.hypotheses.map(
      (hypothesis, k) => `**${labelOf(k)}** (${text(hypothesis.name)}): ${subjectOf(study, k)} ${claimOf(hypothesis)}.`,
    ),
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
    return `The sum of the arms' ${mean}, weighting ${listed(terms)}.`;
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
    held.length > 0 && `where ${listed(held)}`,
    averaged.length > 0 && `averaged over ${listed(averaged.map(({ name }) => text(name)))}`,
  ];
  return `${clauses.filter(Boolean).join(", ")}.`;
}

export function estimandText(study: Planned, scaleOf: (test: string) => string | undefined): Content {
  return bullets(
    study.experiment.hypotheses.map(({ test }, k) => {
      const scale = !readsTwins(test) && scaleOf(test);
      return sentences(`**${labelOf(k)}.**`, estimandOf(study, k), scale && `It is taken on the ${text(scale)} scale.`);
    }),
  );
}
