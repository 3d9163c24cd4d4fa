import { fixed, listed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { overridden, type Tree } from "../../scenario/override.js";
import type { HypothesisSettings, PowerSettings } from "../../scenario/power-schema.js";
import { type Factor, factorsOf } from "./factors.js";
import type { ArmRow, EffectRow, RequiredRow } from "./rows.js";
import { term } from "./terms.js";
import { outcomeWords, readsTwins } from "./words.js";

/** With more arms than this, the lead gives their range and leaves the rest to a table. */
const MOST_NAMED = 4;

const quoted = (name: string): string => `“${name}”`;

/** Puts the design of one cell's study into sentences. */
export class DesignWords {
  private readonly factors: Factor[];
  private readonly planned: Partial<HypothesisSettings>[];
  private readonly isFactorial: boolean;

  /** `values` are those of the cell, which may change the design itself. */
  constructor(
    values: Tree,
    private readonly effects: readonly EffectRow[],
    private readonly arms: readonly ArmRow[],
    private readonly labels: Labels,
  ) {
    const own = Object.fromEntries(Object.entries(values).filter(([path]) => /^power(\.|$)/.test(path)));
    const { power } = overridden(labels.scenario, own, true);
    // A swept section has no defaults filled in, and a folder from an earlier version lacks the later keys.
    const settings = {
      control: {},
      treatment: {},
      shares: "items",
      also: [],
      ...(power as Tree),
    } as unknown as PowerSettings;
    this.factors = factorsOf(settings, readsTwins(effects[0]));
    this.planned = [settings, ...settings.also];
    this.isFactorial = settings.factors !== undefined;
  }

  /** What the study is to show, to follow "showing". */
  aim(): string {
    const { length } = this.effects;
    return length === 1 ? `that ${this.claim(0)}` : length === 2 ? "both hypotheses" : `all ${length} hypotheses`;
  }

  compared(): string {
    const { factors, labels } = this;
    if (factors.length === 0) return `The study has one ${term("arm", labels)}, which is the scenario as it stands.`;
    if (this.isFactorial) {
      const each = factors.map(
        ({ name, levels }) =>
          `${name} (${listed(
            levels.map((own) => quoted(own.name)),
            "or",
          )})`,
      );
      const count = factors.reduce((product, { levels }) => product * levels.length, 1);
      return `The study has ${count} arms, one for each ${factors.length > 1 ? "combination" : "level"} of ${listed(each)}.`;
    }
    const [control, treatment] = factors[0].levels.map(({ overrides }) =>
      Object.keys(overrides).length > 0 ? `where ${labels.settings(overrides)}` : "which is the scenario as it stands",
    );
    return `The study compares a control arm, ${control}, with a treatment arm, ${treatment}.`;
  }

  /** What each level of a factor changes. */
  levels(): string[] {
    if (!this.isFactorial) return [];
    return this.factors.flatMap(({ name, levels }) =>
      levels.map(
        (level) =>
          `${name} ${quoted(level.name)}: ${this.labels.settings(level.overrides) || "the scenario as it stands"}`,
      ),
    );
  }

  /** Empty for a single hypothesis, which `aim` states. */
  hypotheses(): string {
    if (this.effects.length === 1) return "";
    return `It must show ${this.effects.map((_, k) => `(${k + 1}) that ${this.claim(k)}`).join("; ")}.`;
  }

  /** Each arm's mean outcome and the effect, under the first hypothesis. */
  values({ basis }: RequiredRow): string {
    const [first] = this.effects;
    const digits = Math.abs(first.estimate) >= 0.01 ? 3 : 4;
    const write = (value: number): string => fixed(value, digits);
    const source = {
      declared: "With the effect that was declared",
      pilot: "As forecast from the pilot",
      model: "In the simulation",
    };
    const opening = `${source[basis] ?? source.model}, the`;
    const effect = `${write(first.estimate)}${first.scale ? ` in ${first.scale}` : ""}`;
    if (readsTwins(first)) return `${opening} ${term("twin selectivity", this.labels)} is ${effect}.`;
    const outcome = outcomeWords(first.outcome, this.labels);
    const arms = this.armMeans();
    if (arms.length < 2) return `${opening} ${outcome} is ${effect}.`;
    const inArm = ({ arm, mean }: Pick<ArmRow, "arm" | "mean">): string =>
      `${write(mean)} in ${this.isFactorial ? quoted(arm) : `the ${arm} arm`}`;
    const sorted = arms.toSorted((a, b) => a.mean - b.mean);
    const means =
      arms.length > MOST_NAMED
        ? `runs from ${inArm(sorted[0])} to ${inArm(sorted[arms.length - 1])}`
        : `is ${listed(arms.map(inArm))}`;
    const word = term("effect", this.labels);
    const tested = this.effects.length > 1 ? "of the first hypothesis" : "that is tested";
    return `${opening} ${outcome} ${means}${this.isFactorial ? `. The ${word} ${tested} is` : `: an ${word} of`} ${effect}.`;
  }

  /** What the arms have in common. Empty if there is one arm. */
  sharing(): string {
    const { factors } = this;
    if (factors.length === 0) return "";
    const apart = factors.filter(({ shares }) => shares === "none").map(({ name }) => name);
    if (apart.length === factors.length) return "Each arm has tasks of its own.";
    if (apart.length > 0) return `Arms answer the same tasks, unless they differ in ${listed(apart, "or")}.`;
    const all = factors.length === 1 && factors[0].levels.length === 2 ? "Both arms" : "All arms";
    const reused = factors.every(({ shares }) => shares === "answers");
    return `${all} ${reused ? "use the same answers to" : "answer"} the same tasks.`;
  }

  /** Folders from earlier versions have no list of arms. */
  private armMeans(): readonly Pick<ArmRow, "arm" | "mean">[] {
    const [{ control, treatment }] = this.effects;
    if (this.arms.length > 0 || typeof control !== "number" || typeof treatment !== "number") return this.arms;
    return Object.entries({ control, treatment }).map(([arm, mean]) => ({ arm, mean }));
  }

  /** One hypothesis as a clause: "the treatment raises the accuracy". */
  private claim(k: number): string {
    const { factors, labels } = this;
    const row = this.effects[k];
    const { rule = "difference", direction = "either", margin } = row;
    const { contrast, at = {} } = this.planned[k] ?? {};
    const outcome = readsTwins(row) ? term("twin selectivity", labels) : outcomeWords(row.outcome, labels);
    const holds = Object.entries(at).map(([name, level]) => `${name} is ${quoted(level)}`);
    const held = holds.length > 0 ? ` where ${listed(holds)}` : "";
    const scale = row.scale ? ` in ${row.scale}` : "";
    const bound =
      rule === "equivalence"
        ? `within ±${margin}`
        : { either: margin ? `beyond ±${margin}` : "not 0", greater: `above ${margin}`, less: `below ${-margin}` }[
            direction
          ];
    const isBounded = (subject: string): string => `${subject} is ${bound}${margin ? scale : ""}${held}`;
    if (factors.length === 0) return isBounded(`the ${outcome}`);
    if (typeof contrast === "object") {
      const weighted = Object.entries(contrast).filter(([, weight]) => weight !== 0);
      const names = listed(weighted.map(([name]) => quoted(name)));
      const isMean = weighted.every(([, weight]) => weight === 1 / weighted.length);
      if (!isMean) return isBounded(`a weighted sum of the ${outcome} in ${names}`);
      return isBounded(`the ${weighted.length > 1 ? "mean " : ""}${outcome} in ${names}`);
    }
    const crossed = contrast?.split(":").map((name) => name.trim()) ?? [factors[0].name];
    if (crossed.length > 1)
      return isBounded(`the ${term("interaction", labels)} of ${listed(crossed)} on the ${outcome}`);
    const { name, levels } = factors.find((own) => own.name === crossed[0]) ?? factors[0];
    const change = this.isFactorial
      ? `moving ${name} from ${quoted(levels[0].name)} to ${quoted(levels[levels.length - 1].name)}`
      : "the treatment";
    const verb = { either: "changes", greater: "raises", less: "lowers" }[direction];
    const by = rule === "difference" ? "" : ` by ${rule === "equivalence" ? "less" : "more"} than ${margin}${scale}`;
    return `${change} ${verb} the ${outcome}${by}${held}`;
  }
}
