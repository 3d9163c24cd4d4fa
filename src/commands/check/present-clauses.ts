import { groupBy } from "../../kernel/groups.js";
import { inWords } from "../../kernel/term.js";
import type { Content } from "../../report/document.js";
import { evidenceOf, type Observed, shortfallsOf, type Wording } from "../../report/evidence.js";
import { capitalised, type Labels } from "../../report/labels.js";
import { leftOutOf } from "./present-logs.js";
import type { ClauseRow } from "./verdicts.js";

/** The name of a clause that asks for its effect to be below a margin. */
const TURNED = /^−\((.*)\)$/s;

/** The effect that a clause bounds, from above or below. */
export function effectOf({ clause }: ClauseRow): string {
  return TURNED.exec(clause)?.[1] ?? clause;
}

/** Users can replace it, under the name `CONDITION.CLAUSE`. */
export function clauseLabel(row: ClauseRow, labels: Labels): string {
  const name = `${row.condition}.${effectOf(row)}`;
  return labels.with({ [name]: { title: row.title ?? inWords(effectOf(row)), description: "" } }).metric(name);
}

/** What each clause measures. One that is repeated in each variant, which its label has in brackets, is explained once. */
export function clauseMeanings(clauses: readonly ClauseRow[], labels: Labels): string[] {
  const firsts = groupBy(clauses, effectOf).map(([row]) => row);
  const lines = firsts.map((row) => `${capitalised(clauseLabel(row, labels).replace(/ \(.*\)$/, ""))}: ${row.about}.`);
  return [...new Set(lines)];
}

function observedOf(clauses: readonly ClauseRow[], labels: Labels): (ClauseRow & Observed)[] {
  const named = new Map(
    groupBy(clauses, ({ clause }) => clause).map(([row]) => [row.clause, clauseLabel(row, labels)]),
  );
  return clauses.map((row) => ({
    ...row,
    id: row.clause,
    label: named.get(row.clause) ?? row.clause,
    turned: TURNED.test(row.clause),
  }));
}

/** The clauses of one case that too few domains settle, each as a sentence. */
export function clauseShortfalls(clauses: readonly ClauseRow[], labels: Labels): string[] {
  return shortfallsOf(observedOf(clauses, labels));
}

/** The estimates of one case against their margins, and why any are missing or undecided. */
export function clauseEvidence(
  clauses: readonly ClauseRow[],
  wording: Wording,
  labels: Labels,
  drawn: boolean,
): Content {
  const observed = observedOf(clauses, labels);
  const label = (row: ClauseRow): string => clauseLabel(row, labels);
  const repeated = clauses.some(({ study }) => study > 0);
  const gaps = groupBy(
    clauses.filter(({ reason }) => reason),
    ({ reason, estimate }) => `${estimate === null} ${reason}`,
  ).map((alike) => {
    const [{ estimate, reason }] = alike;
    const studies = repeated ? `, in ${new Set(alike.map(({ study }) => study)).size} of the studies` : "";
    const names = [...new Set(alike.map(label))].join("; ");
    return `${estimate === null ? "No estimate of" : "Undecided whatever the interval of"} ${names}${studies}: ${reason}.`;
  });
  return [evidenceOf(observed, wording, drawn), { items: [...gaps, ...leftOutOf(clauses, label)] }];
}
