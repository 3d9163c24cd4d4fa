import { groupBy, groupsOf } from "../kernel/groups.js";
import type { Term } from "../kernel/term.js";
import { Cells, cellKey, type InCell } from "./cells.js";
import type { Content } from "./document.js";
import { assignments } from "./format.js";
import { capitalised, type Labels } from "./labels.js";

export interface Placed extends InCell {
  readonly scenario: string;
}

/** A place as scripts know it, by its scenario and paths. */
export function placeOf({ scenario, cell }: Placed): string {
  return [scenario, ...assignments(cell, "=")].join(" ");
}

/** The words for the scenarios and cells of some rows. */
export class Places {
  private readonly cells: Map<string, Cells>;

  constructor(rows: readonly Placed[], labels: Labels) {
    const scenarios = [...groupsOf(rows, ({ scenario }) => scenario)];
    this.cells = new Map(scenarios.map(([name, own]) => [name, new Cells(own, labels.within(name))]));
  }

  /** As in "jury (number of agents: 9)". */
  nameOf(row: Placed): string {
    const cell = this.cells.get(row.scenario)?.nameOf(row);
    return cell ? `${row.scenario} (${cell})` : row.scenario;
  }

  legend(): Content {
    return [...this.cells.values()].map((cells) => cells.legend());
  }
}

/** The rows of one scenario and cell. A sweep may list a cell twice, and its rows are then given once. */
export function rowsAt<Row extends Placed>(place: Placed, rows: readonly Row[]): Row[] {
  const own = rows.filter((row) => row.scenario === place.scenario && cellKey(row) === cellKey(place));
  return groupBy(own, (row) => JSON.stringify(row)).map(([first]) => first);
}

/** How often each word comes, as in "2 survived". */
export function tally(words: readonly string[]): string[] {
  return groupBy(words, (word) => word).map((same) => `${same.length} ${same[0]}`);
}

/** The verdicts of repeated studies, the commonest first: "triggered in 9, inconclusive in 1". */
export function verdictCounts(row: {
  verdict: string;
  studies: number;
  rates?: Record<string, number> | null;
}): string {
  if (row.studies === 1 || !row.rates) return row.verdict;
  return Object.entries(row.rates)
    .filter(([, share]) => share > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([word, share]) => `${word} in ${Math.round(share * row.studies)}`)
    .join(", ");
}

/** The words of every table and figure of evidence. */
export const EVIDENCE_WORDS = {
  margin: "the smallest effect that counts, fixed before the study",
  interval: "the range between two one-sided confidence bounds, at the levels that the verdict uses",
  shown: "the whole interval is on the side of the margin that counts",
  "ruled out": "the whole interval is on the other side of the margin",
  undecided: "the interval spans the margin, or the study cannot tell for a reason that is given",
};

/** Puts words of art in a page's glossary. The terminal has none, so there they are listed in place. */
export function defined(meanings: Readonly<Record<string, string>>, labels: Labels, onPage: boolean): Content {
  const terms = Object.entries(meanings).map(([title, description]): Term => ({ title, description }));
  for (const term of terms) labels.define(term);
  const width = Math.max(...terms.map(({ title }) => title.length));
  const items = terms.map(({ title, description }) => `${title.padEnd(width)}  ${capitalised(description)}.`);
  return !onPage && { heading: "What the words mean", content: { items } };
}
