import { groupBy } from "../../kernel/groups.js";
import type { Content, Document, Plain, Stored, Table } from "../../report/document.js";
import { counted, listed } from "../../report/format.js";
import { capitalised, type Labels } from "../../report/labels.js";
import { defined, EVIDENCE_WORDS, Places, rowsAt, tally, verdictCounts } from "../../report/verdicts.js";
import type { CheckResult } from "./check.js";
import { presentMaps } from "./map/present.js";
import {
  CONDITION_WORDS,
  claimText,
  effectMeanings,
  INCONCLUSIVE,
  isPrediction,
  PREDICTION_WORDS,
  ruleText,
} from "./present-claims.js";
import { clauseEvidence, clauseMeanings, clauseShortfalls } from "./present-clauses.js";
import { OF_LOGS } from "./present-logs.js";
import type { ClauseRow, VerdictRow } from "./verdicts.js";

/** With more cases than this, a page folds away the evidence of those that did not fail, and the terminal omits it. */
const MOST_OPEN = 3;
const MOST_NAMED = 3;

const WORDS = {
  case: "one death condition or prediction, judged in one scenario",
  check: "whether a case gave the verdict that its scenario expects. It passes or fails, whatever that verdict is",
  clause: "one measured effect that the verdict rests on",
  domain:
    "a kind of task in which the effects are measured separately. As a rule, a clause of a death condition is shown if two domains show it, and ruled out if all rule it out",
};

const MEANINGS: Record<string, string> = {
  survived: "“Survived” means that the evidence bears out a claim of the theory.",
  triggered: "“Triggered” means that the evidence is against a claim of the theory.",
  supported: "“Supported” means that the evidence bears out a prediction.",
  contradicted: "“Contradicted” means that the evidence is against a prediction.",
  inconclusive: "“Inconclusive” means that the evidence does not settle the matter.",
};

interface View {
  readonly clauses: readonly ClauseRow[];
  readonly labels: Labels;
  readonly places: Places;
  readonly onPage: boolean;
  readonly cases: number;
}

export function present(result: Plain<CheckResult>, labels: Labels, stored?: Stored): Document {
  const { verdicts, clauses } = result;
  if (verdicts.length === 0) return presentMaps(result, labels, stored);
  const places = new Places(verdicts, labels);
  const view = { clauses, labels, places, onPage: stored !== undefined, cases: verdicts.length };
  const failed = verdicts.filter(({ passed }) => !passed);
  const [finding, ...details] = verdicts.length === 1 ? leadOfOne(verdicts[0]) : leadOfMany(verdicts, places);
  const isOpen = verdicts.length === 1 && verdicts[0].verdict === "inconclusive";
  const why = isOpen ? clauseShortfalls(clauses, labels) : [];
  const failures = failed.map((row) => `FAILED: ${places.nameOf(row)}, ${row.condition}. ${failureText(row)}`);
  const subjects = groupBy(
    verdicts.toSorted((a, b) => +a.passed - +b.passed),
    ({ condition, consequence, join, existence }) => JSON.stringify([condition, consequence, join, existence]),
  );
  const words = {
    ...(!verdicts.every(isPrediction) && CONDITION_WORDS),
    ...(verdicts.some(isPrediction) && PREDICTION_WORDS),
    ...INCONCLUSIVE,
    ...WORDS,
    ...EVIDENCE_WORDS,
  };
  const checked = verdicts.filter(({ expected }) => expected).length;
  const score = checked > 0 && `${checked - failed.length} passed, ${failed.length} failed`;
  return {
    ...(stored && { finding, details: [...why, ...details] }),
    ...(stored?.manifest.options?.estimates !== undefined && {
      caveat: "These verdicts judge a table of estimates: nothing was simulated.",
    }),
    ...(verdicts[0].source && { caveat: OF_LOGS }),
    content: [
      stored && verdicts.length > 1 && { heading: "Failed checks", content: { items: failures } },
      subjects.map((own) => subjectSection(own, view)),
      places.legend(),
      defined(words, labels, view.onPage),
      !stored &&
        checked > MOST_OPEN &&
        "The evidence of the checks that passed is in --json, and on the page of report.",
      // The end of the output is what stays on a screen.
      !stored && [[finding, ...why].join(" "), verdicts.length > 1 && { items: failures }],
      score,
    ],
  };
}

function nameOf(row: VerdictRow): string {
  return `${isPrediction(row) ? "prediction" : "death condition"} “${row.condition}”`;
}

function failureText(row: VerdictRow): string {
  const found = `Expected “${row.expected}”, and found`;
  return row.studies > 1 ? `${found} ${verdictCounts(row)}: ${row.reason}.` : `${found} “${row.verdict}”.`;
}

function leadOfOne(row: VerdictRow): string[] {
  const { verdict, expected, studies, rates, passed } = row;
  const share = studies > 1 ? ` in ${Math.round(rates[verdict] * studies)} of ${studies} studies` : "";
  const found = `the verdict on the ${nameOf(row)} is “${verdict}”${share}`;
  const stake = row.claim ? ` Here the claim is that ${row.claim}.` : "";
  const meaning = `${MEANINGS[verdict]}${stake}`;
  if (!expected) return [`${capitalised(found)}.`, meaning];
  const asked = "The check asks only whether the verdict is the one that the scenario expects.";
  if (!passed) {
    const why = studies > 1 ? ` ${capitalised(row.reason ?? "")}.` : "";
    return [`The check fails: ${found}, and the scenario expects “${expected}”.${why}`, `${meaning} ${asked}`];
  }
  const how =
    verdict === expected
      ? "as the scenario expects"
      : `and chance could explain that the expected “${expected}” came less often`;
  return [`The check passes: ${found}, ${how}.`, `${meaning} ${asked}`];
}

function leadOfMany(verdicts: readonly VerdictRow[], places: Places): string[] {
  const [{ studies }] = verdicts;
  const kind = studies > 1 ? `commonest verdicts, over ${studies} studies of each case,` : "verdicts";
  const found = `The ${kind} are ${listed(tally(verdicts.map(({ verdict }) => verdict)))}.`;
  const meanings = [...new Set(verdicts.map(({ verdict }) => verdict))].map((word) => MEANINGS[word]).join(" ");
  const checked = verdicts.filter(({ expected }) => expected).length;
  if (checked === 0) return [found, meanings];
  const failed = verdicts.filter(({ passed }) => !passed);
  const names =
    failed.length <= MOST_NAMED ? `: ${listed(failed.map((row) => `${row.condition} in ${places.nameOf(row)}`))}` : "";
  const rule =
    studies > 1
      ? "A check passes unless the verdict that its scenario expects comes too seldom, or the opposite one too often."
      : "A check passes if the verdict is the one that its scenario expects.";
  return [
    failed.length > 0
      ? `${failed.length} of ${counted(checked, "check")} ${failed.length > 1 ? "fail" : "fails"}${names}.`
      : checked > 1
        ? `All ${checked} checks pass.`
        : "The one check passes.",
    `${rule} Some scenarios may be built to go against the theory, and pass by doing so.`,
    `${found} ${meanings}`,
  ];
}

/** One condition or prediction, with all its cases. */
function subjectSection(cases: readonly VerdictRow[], view: View): Content {
  const [first] = cases;
  const clauses = cases.map((row) => rowsAt(row, view.clauses).filter(({ condition }) => condition === row.condition));
  const meanings = cases.flatMap((row, k) =>
    isPrediction(row)
      ? effectMeanings(row.condition, view.labels.within(row.scenario))
      : clauseMeanings(clauses[k], view.labels),
  );
  const isOpen = view.cases <= MOST_OPEN || cases.some(({ passed, expected }) => !passed || !(expected || view.onPage));
  const list = { items: [...new Set(meanings)] };
  return {
    heading: capitalised(nameOf(first)),
    content: [
      `${claimText(first)} ${ruleText(first, new Set(clauses[0].map(({ clause }) => clause)).size)}`,
      isOpen ? list : view.onPage && { heading: "What its clauses measure", folded: true, content: list },
      casesTable(cases, view.places),
      cases.map((row, k) => caseSection(row, clauses[k], view)),
    ],
  };
}

function casesTable(cases: readonly VerdictRow[], places: Places): Table {
  const [{ studies }] = cases;
  return {
    header: ["scenario", "check", "expected verdict", studies > 1 ? `verdicts of ${studies} studies` : "verdict"],
    rows: cases.map((row) => [
      places.nameOf(row),
      row.expected ? (row.passed ? "passed" : "FAILED") : undefined,
      row.expected ?? undefined,
      verdictCounts(row),
    ]),
    stressed: cases.some(({ expected }) => expected) ? 1 : 3,
    matters: ([, check]) => check === "FAILED",
  };
}

function caseSection(row: VerdictRow, clauses: readonly ClauseRow[], { labels, places, onPage, cases }: View): Content {
  const place = places.nameOf(row);
  const wording = {
    title: `The evidence on the ${nameOf(row)}${cases > 1 ? ` in ${place}` : ""}`,
    noun: "clause",
    counts: `the side that favours the ${isPrediction(row) ? "prediction" : "theory"}`,
  };
  const content = [
    clauseEvidence(clauses, wording, labels, onPage),
    `Fingerprint of the margins: ${row.marginsHash.slice(0, 16)}`,
  ];
  if (cases === 1) return content;
  const folded = row.passed && cases > MOST_OPEN;
  if (folded && !onPage && row.expected) return false;
  const { description } = labels.within(row.scenario).scenario;
  return {
    heading: `The evidence in ${place}`,
    folded,
    content: [typeof description === "string" && description.trim().replace(/\s+/g, " "), content],
  };
}
