// What a death condition or a prediction says, in words.
import { inWords } from "../../kernel/term.js";
import { listed } from "../../report/format.js";
import { capitalised, type Labels, valueWords } from "../../report/labels.js";
import type { PredictionSettings } from "../../scenario/check-schema.js";
import { isTree } from "../../scenario/override.js";
import type { VerdictRow } from "./verdicts.js";

export const EXISTENCE = "It claims only that this can happen, so one world can support it but not contradict it.";

export const CONDITION_WORDS = {
  "death condition": "a rule, fixed in advance, for giving up one claim of the theory",
  "true claim": "a correct claim that an agent makes about a task",
  loss: "how bad the group's decision is, by the scenario's scoring rule. Less is better",
  survived: "the verdict that the evidence bears out the claim",
  triggered: "the verdict that the evidence is against the claim, so that it must be given up",
};

export const PREDICTION_WORDS = {
  supported: "the verdict that the evidence bears out a prediction",
  contradicted: "the verdict that the evidence is against a prediction",
};

export const INCONCLUSIVE = { inconclusive: "the verdict that the evidence does not settle it either way" };

/** The theory's symbols, which a scenario's own statements may use. */
const SYMBOLS = {
  "B⁺": "the number of true claims that only one member makes",
  D_R: "the diversity of the members' errors",
  "T⁺": "the share of true claims that pass the gates",
  "T⁻": "the share of false claims that pass the gates",
  J: "selectivity (the share of true claims that pass, less that of false ones)",
  τ: "the share of a member's unique true claims that the decision keeps",
  η: "the loss that a member's claims save",
  "V*": "the loss that a member's claims would save if no gate stopped them",
  "Γ⁺": "the value that is lost at the gates",
  g: "the unique true claims that are made for each piece of evidence read",
};

export function isPrediction({ rates }: VerdictRow): boolean {
  return "supported" in rates;
}

/** A prediction's statement, and the meaning of any symbols in it. */
export function predictionText(statement: string): string {
  const words = statement.split(/[\s,.;:()]+/);
  const used = Object.entries(SYMBOLS).filter(([symbol]) => words.includes(symbol));
  const key = used.map(([symbol, meaning]) => `${symbol} is ${meaning}`);
  return `Prediction: ${statement}${key.length > 0 ? ` In the theory's symbols, ${listed(key)}.` : ""}`;
}

/** What is at stake. */
export function claimText(row: VerdictRow): string {
  if (isPrediction(row)) return `${predictionText(row.consequence)}${row.existence ? ` ${EXISTENCE}` : ""}`;
  const claim = row.claim ? `The claim under test: ${row.claim}. ` : "";
  return `${claim}The consequence if the condition is triggered: ${row.consequence.replace(/\.$/, "")}.`;
}

/** How the findings on so many clauses make the verdict. */
export function ruleText(row: VerdictRow, clauses: number): string {
  const [any, all] = clauses > 1 ? ["any clause", "every clause"] : ["its clause", "its clause"];
  const [needed, fatal] = row.join === "and" ? [any, all] : [all, any];
  if (!isPrediction(row))
    return `The verdict is “survived” if ${needed} is shown, and “triggered” if ${fatal} is ruled out. As a rule, either takes at least two domains.`;
  return `It is supported if ${needed} is shown${row.existence ? "" : `, and contradicted if ${fatal} is ruled out`}.`;
}

/** What each effect of a prediction measures, as its scenario declares it. */
export function effectMeanings(name: string, labels: Labels): string[] {
  const { predictions } = labels.scenario;
  const { effects = [] } = ((isTree(predictions) && predictions[name]) || {}) as Partial<PredictionSettings>;
  return effects.map(({ name: effect, metric, condition, contrast, premise, stage, round, agent, labels: own }) => {
    const picks = valueWords(
      Object.fromEntries(Object.entries({ stage, round, agent, ...own }).filter(([, value]) => value !== undefined)),
    );
    const measured =
      metric === undefined
        ? `as measured for the death condition “${condition}”`
        : `the ${labels.metric(metric)}${picks === valueWords({}) ? "" : ` (${picks})`} ${contrastText(contrast ?? { system: 1 })}`;
    const role = premise ? " This is a premise: unless it is shown, the prediction cannot be contradicted." : "";
    return `${capitalised(inWords(effect))}: ${measured}.${role}`;
  });
}

function contrastText(contrast: Readonly<Record<string, number>>): string {
  const terms = Object.entries(contrast).filter(([, weight]) => weight !== 0);
  const texts = terms
    .sort((a, b) => b[1] - a[1])
    .map(([arm, weight], k) => {
      const where = arm === "system" ? "in the scenario itself" : `in the arm “${arm}”`;
      if (k === 0) return weight === 1 ? where : `${where}, times ${weight}`;
      return `${weight > 0 ? "plus" : "less"} ${Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} times `}that ${where}`;
    });
  return texts.join(", ");
}
