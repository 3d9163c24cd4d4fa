import type { Term } from "../../kernel/term.js";
import type { Labels } from "../../report/labels.js";

const MEANINGS = {
  arm: "One of the conditions that a study compares",
  assurance: "Power, averaged over the worlds that could have given the pilot's data",
  effect: "What a hypothesis is about: with two arms, the treatment's mean outcome less the control's",
  exaggeration: "How many times the true effect a significant estimate is, on average",
  "false positives": "The share of studies that show the hypothesis in a null world, which is one where it is false",
  interaction: "How much the difference that one factor makes depends on the level of another",
  pilot: "The log of real answers that the scenario was fitted to",
  power: "The chance that a study shows its hypothesis, if the world is as the scenario says",
  replicates: "Independent runs of the whole scenario, each with all its rounds and tasks",
  "significance level": "The chance of a false positive that the test allows, or α",
  "twin selectivity": "How much more often the gates pass a sound claim than a false one that is made to look like it",
  "wrong sign": "The share of significant results that point against the true effect",
} satisfies Record<string, Term["description"]>;

/** A word of power analysis, which the page's glossary then explains. */
export function term(title: keyof typeof MEANINGS, labels: Labels): string {
  return labels.define({ title, description: MEANINGS[title] });
}
