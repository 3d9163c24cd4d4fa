import type { Content, Document, Plain, Stored, Table } from "../../report/document.js";
import { fixed, listed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { placeOf, READING_BOUNDS, rowsAt, tally, verdictTable } from "../../report/verdicts.js";
import type { CheckResult } from "./check.js";
import { EXISTENCE, presentMaps } from "./map/present.js";
import { leftOutOf, OF_LOGS } from "./present-logs.js";
import type { ClauseRow, VerdictRow } from "./verdicts.js";

export function present(result: Plain<CheckResult>, labels: Labels, stored?: Stored): Document {
  const { verdicts, clauses } = result;
  if (verdicts.length === 0) return presentMaps(result, labels, stored);
  const failed = verdicts.filter(({ passed }) => !passed);
  const repeated = verdicts[0].studies > 1;
  const overview = verdicts
    .toSorted((a, b) => +a.passed - +b.passed)
    .map((row) => ({ ...row, subject: row.condition, note: noteOn(row) }));
  return {
    finding: stored && findingOf(verdicts),
    ...(stored?.manifest.options?.estimates !== undefined && {
      caveat: "These verdicts judge a table of estimates: nothing was simulated.",
    }),
    ...(verdicts[0].source && { caveat: OF_LOGS }),
    content: [
      stored && [verdictTable("Verdicts", "condition", overview), !repeated && READING_BOUNDS],
      repeated ? ratesTable(verdicts) : verdicts.map((row) => verdictSection(row, clauses)),
      { items: failed.map((row) => `failed: ${placeOf(row)}, ${row.condition}: ${row.reason}`) },
      verdicts.some(({ expected }) => expected) && `${verdicts.length - failed.length} passed, ${failed.length} failed`,
    ],
  };
}

function findingOf(verdicts: readonly VerdictRow[]): string {
  const [first] = verdicts;
  const repeated = first.studies > 1;
  if (verdicts.length === 1) {
    const share = repeated
      ? ` in ${Math.round(first.rates[first.verdict] * first.studies)} of ${first.studies} studies`
      : "";
    const check = first.passed ? `passes the check` : `fails the check`;
    return `The verdict on ${first.condition} is “${first.verdict}”${share}${first.expected ? `, which ${check} for “${first.expected}”` : ""}.`;
  }
  const expected = verdicts.filter((row) => row.expected);
  const failed = expected.filter(({ passed }) => !passed).length;
  const checks =
    expected.length === 0 ? "" : `; ${failed || "none"} of the ${expected.length} with an expectation failed its check`;
  const kind = repeated ? `commonest verdicts over ${first.studies} studies` : "verdicts";
  return `The ${kind} are ${listed(tally(verdicts.map(({ verdict }) => verdict)))}${checks}.`;
}

function noteOn({ passed, reason, verdict, rates, consequence }: VerdictRow): string {
  if (!passed) return `FAILED: ${reason}`;
  if ("supported" in rates) return `Prediction: ${consequence}`;
  return verdict === "triggered" ? `Consequence: ${consequence}` : "";
}

export function clauseTable(clauses: readonly ClauseRow[]): Table {
  return {
    header: ["clause", "domain", "estimate", "lower", "upper", "margin", "here", "overall"],
    rows: clauses.map((row) => [
      row.clause,
      row.domain,
      ...[row.estimate, row.lower, row.upper].map((value) => fixed(value)),
      row.margin,
      row.finding,
      row.state,
    ]),
  };
}

function verdictSection(row: VerdictRow, all: readonly ClauseRow[]): Content {
  const { condition, verdict, expected, join, consequence, marginsHash } = row;
  const clauses = rowsAt(row, all).filter((clause) => clause.condition === condition);
  const meanings = [...new Map(clauses.map(({ clause, about }) => [clause, `${clause}: ${about}`])).values()];
  const gaps = clauses.flatMap(({ clause, estimate, reason }) =>
    reason ? [`${clause} ${estimate === null ? "has no estimate" : "stays open"}: ${reason}`] : [],
  );
  const outcome =
    "supported" in row.rates
      ? `Prediction: ${consequence}${join === "and" ? " Any one effect is enough." : ""}${row.existence ? ` ${EXISTENCE}` : ""}`
      : `It triggers when ${join === "and" ? "every" : "any"} clause is dead. Consequence${verdict === "triggered" ? "" : " if so"}: ${consequence}`;
  return {
    heading: `${placeOf(row)}, ${condition}: ${verdict}${expected ? ` (expected ${expected})` : ""}`,
    content: [
      clauseTable(clauses),
      { items: leftOutOf(clauses) },
      { items: [...meanings, ...new Set(gaps), outcome, `Bounds are one-sided. Margins ${marginsHash.slice(0, 16)}`] },
    ],
  };
}

function ratesTable(verdicts: readonly VerdictRow[]): Table {
  const shares = ["triggered or contradicted", "survived or supported", "inconclusive"];
  return {
    title: "Shares of the studies",
    header: ["scenario", "condition", "expected", ...shares, "studies", "check"],
    rows: verdicts.map((row) => [
      placeOf(row),
      row.condition,
      row.expected ?? "",
      ...Object.values(row.rates).map((share) => fixed(share, 2)),
      row.studies,
      row.passed ? "ok" : "FAILED",
    ]),
  };
}
