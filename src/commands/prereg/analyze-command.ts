// The `analyze` commands that run the planned tests on the authors' results.
import { contrastFactors } from "../../analysis/inference/contrasts.js";
import type { Hypothesis } from "../../experiment/studies.js";
import type { Registry } from "../../kernel/registry.js";
import { shellWord } from "../../kernel/shell-word.js";
import { hypothesesOf } from "../power/experiment.js";
import { readsTwins } from "./estimand-text.js";
import { distinct } from "./markup.js";
import type { Planned } from "./planned.js";
import {
  canBeUndefined,
  columnOf,
  RESULTS_FILE,
  type ResultsTable,
  resultsTable,
  TWINS_FILE,
} from "./results-table.js";

interface PlannedCommand {
  readonly line: string;
  /** The term of its output that answers the hypothesis. */
  readonly term: string;
}

const lineOf = (words: readonly string[]): string => ["dissensus", "analyze", ...words].map(shellWord).join(" ");

/** `analyze` refuses to pair arms of which no two have a task in common. */
const canPair = ({ design: { samples } }: Hypothesis): boolean =>
  samples.length === 1 || distinct(samples).length < samples.length;

function conclusionWords({ rule, margin, direction }: Hypothesis): string[] {
  return [
    ...(rule === "difference" ? [] : ["--rule", rule, "--margin", `${margin}`]),
    ...(direction === "either" ? [] : ["--direction", direction]),
  ];
}

/** Everything but what is contrasted. The levels are always listed, since sorting them could turn the sign. */
function testWords(
  hypothesis: Hypothesis,
  table: ResultsTable,
  terms: readonly string[],
  registry: Registry,
): string[] {
  return [
    ...[RESULTS_FILE, "--outcome", columnOf(table, hypothesis.outcome)],
    ...(terms.length > 0 ? ["--fixed", terms.join(",")] : []),
    ...table.factors.flatMap(({ name, levels }) => ["--levels", `${name}=${levels.map((level) => level.name)}`]),
    ...(canPair(hypothesis) ? ["--pair", table.unit] : []),
    ...["--test", hypothesis.test],
    ...conclusionWords(hypothesis),
    ...(canBeUndefined(hypothesis, registry) ? ["--drop-missing"] : []),
  ];
}

function contrastOf(
  { factors, power, experiment }: Planned,
  k: number,
  table: ResultsTable,
): { words: string[]; term: string } {
  const { given } = hypothesesOf(power)[k];
  const { weights } = experiment.hypotheses[k].design;
  if (typeof given.contrast === "object") {
    const parts = table.arms.flatMap((name, arm) => (weights[arm] === 0 ? [] : `${name}=${weights[arm]}`));
    return { words: ["--contrast", parts.join(",")], term: "contrast" };
  }
  if (factors.length === 0) return { words: [], term: "mean" };
  const term = contrastFactors(factors, given)
    .map((factor) => table.factors[factor].name)
    .join(":");
  const held = factors.flatMap(({ name, levels }, factor) => {
    const at = levels.findIndex((level) => level.name === given.at[name]);
    const own = table.factors[factor];
    return at < 0 ? [] : ["--at", `${own.name}=${own.levels[at].name}`];
  });
  return { words: ["--contrast", term, ...held], term };
}

/** There is none for a test from a module, since `analyze` loads no modules. */
export function analyzeCommand(study: Planned, k: number, registry: Registry): PlannedCommand | undefined {
  const hypothesis = study.experiment.hypotheses[k];
  const { test } = hypothesis;
  if (registry.all("test").some(({ name, outside }) => outside && name === test)) return undefined;
  if (readsTwins(test)) {
    const groups = [test === "twins-robust" ? "--cluster" : "--random", "task,pair"];
    const words = [TWINS_FILE, "--outcome", "passed", "--fixed", "sound", ...groups, "--test", test];
    return { line: lineOf([...words, ...conclusionWords(hypothesis)]), term: "sound" };
  }
  const table = resultsTable(study);
  const { words, term } = contrastOf(study, k, table);
  const columns = table.factors.map(({ name }) => name);
  return { line: lineOf([...testWords(hypothesis, table, columns, registry), ...words]), term };
}

/**
 * One command that gives Holm's p-values, if there is one. `--holm` adjusts over the terms of `--fixed`, so the
 * hypotheses must be such terms, name every factor between them, and agree in all else.
 */
export function holmCommand(study: Planned, registry: Registry): string | undefined {
  const { factors, power, experiment } = study;
  const { hypotheses } = experiment;
  const crossed = hypothesesOf(power).map(({ given }) =>
    Object.keys(given.at).length > 0 ? [] : contrastFactors(factors, given),
  );
  const areTerms = hypotheses.every(
    ({ test }, k) => crossed[k].length > 0 && !readsTwins(test) && analyzeCommand(study, k, registry),
  );
  const differ = distinct(crossed.map((own) => `${own.toSorted()}`)).length === crossed.length;
  if (!areTerms || !differ || distinct(crossed.flat()).length < factors.length) return undefined;
  const table = resultsTable(study);
  const terms = hypotheses.map((_, k) => contrastOf(study, k, table).term);
  const lines = distinct(hypotheses.map((own) => lineOf([...testWords(own, table, terms, registry), "--holm"])));
  return lines.length === 1 ? lines[0] : undefined;
}
