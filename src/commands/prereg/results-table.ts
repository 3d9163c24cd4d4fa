// The table that the authors will fill, under names that `analyze` reads back as they are written.
import { armLevels, armName, type NamedFactor } from "../../analysis/inference/contrasts.js";
import type { OutcomeChoice } from "../../experiment/outcome-choice.js";
import type { Hypothesis } from "../../experiment/studies.js";
import type { Registry } from "../../kernel/registry.js";
import { outcomeName } from "../power/experiment.js";
import { readsTwins } from "./estimand-text.js";
import type { Planned } from "./planned.js";

export const RESULTS_FILE = "results.csv";
export const TWINS_FILE = "twins.csv";

export interface ResultsTable {
  /** The column that names the task or the replicate. */
  readonly unit: string;
  /** The design's factors, with their columns' names and their levels' labels. */
  readonly factors: readonly NamedFactor[];
  /** Each arm's name in those labels. */
  readonly arms: readonly string[];
  readonly outcomes: readonly { readonly column: string; readonly choice: OutcomeChoice }[];
}

/** A name that is not yet `taken`, which it then joins. */
function unused(name: string, taken: Set<string>, fold = (own: string): string => own): string {
  let free = name;
  for (let copy = 2; taken.has(fold(free)); copy++) free = `${name}_${copy}`;
  taken.add(fold(free));
  return free;
}

/** Options split at commas and equals signs, and cells lose their outer spaces, so a label can hold none of these. */
function labelsOf(names: readonly string[]): string[] {
  const plain = (name: string): string =>
    name
      .normalize()
      .trim()
      .replace(/[,=\p{C}]|[^\S ]/gu, "_") || "_";
  // A name that needs no change keeps its spelling, whatever another turns into.
  const taken = new Set(names.filter((name) => plain(name) === name));
  return names.map((name) => (plain(name) === name ? name : unused(plain(name), taken)));
}

export function resultsTable({ power, factors, experiment }: Planned): ResultsTable {
  const taken = new Set<string>();
  // Headings match in any case, and the signs in a term of `--fixed` have meanings.
  const column = (name: string): string => {
    const words = name.normalize().match(/[\p{L}\p{N}]+/gu) ?? ["column"];
    return unused(words.join("_"), taken, (own) => own.toLowerCase());
  };
  const unit = column(power.unit === "tasks" ? "item" : "replicate");
  const named = factors.map(({ name, levels }) => ({
    name: column(name),
    levels: labelsOf(levels.map((level) => level.name)).map((label) => ({ name: label })),
  }));
  const choices = experiment.hypotheses.flatMap(({ test, outcome }) => (readsTwins(test) ? [] : [outcome]));
  const different = new Map(choices.map((choice) => [JSON.stringify(choice), choice]));
  return {
    unit,
    factors: named,
    arms: armLevels(named).map((arm) => armName(named, arm)),
    outcomes: [...different.values()].map((choice) => ({ column: column(outcomeName(choice)), choice })),
  };
}

export function columnOf({ outcomes }: ResultsTable, outcome: OutcomeChoice): string {
  return outcomes.filter(({ choice }) => JSON.stringify(choice) === JSON.stringify(outcome))[0].column;
}

/** The built-in outcomes always have a value. A metric or a user's outcome may have none. */
export function canBeUndefined({ outcome, test }: Hypothesis, registry: Registry): boolean {
  const name = "name" in outcome ? outcome.name : outcome.metric;
  return !readsTwins(test) && !registry.all("outcome").some((own) => own.name === name && !own.outside);
}
