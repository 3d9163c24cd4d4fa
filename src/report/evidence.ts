// Estimates held against margins, as `check`, `certify` and `diagnose` all show them.
import { groupBy } from "../kernel/groups.js";
import { FINDINGS, type Finding, type Margins } from "./charts.js";
import type { Content, Figure, Table } from "./document.js";
import { digitsOfAll, listed, type Value, withInterval } from "./format.js";
import { capitalised } from "./labels.js";

/** One requirement in one domain of one study. It is met above its margin, or below it if it is `turned`. */
export interface Observed extends Value {
  readonly label: string;
  /** Tells apart requirements of one label. */
  readonly id: string;
  readonly domain: string;
  readonly margin: number;
  readonly finding: string;
  /** The finding over all domains. */
  readonly state?: string;
  /** Why there is no estimate, or why it is undecided although its interval is clear of the margin. */
  readonly reason?: string | null;
  /** Its numbers have had their sign changed, so that the judge can ask for them to be above the margin. */
  readonly turned?: boolean;
}

export interface Wording {
  readonly title: string;
  /** What a row is called, such as "clause". */
  readonly noun: string;
  /** What it means to lie on the side of a margin that counts. */
  readonly counts: string;
}

interface Summary extends Value {
  readonly name: string;
  /** The commonest, if there are several studies. */
  readonly finding: Finding;
  readonly studies: readonly Observed[];
}

type Requirement = Omit<Margins["rows"][number], "values"> & { readonly values: readonly Summary[] };

const WORDS: Record<string, Finding> = { present: "shown", alive: "shown", absent: "ruled out", dead: "ruled out" };

const findingOf = (word = "open"): Finding => WORDS[word] ?? "undecided";

/** The figure on a page, and the same numbers as a table. */
export function evidenceOf(observed: readonly Observed[], wording: Wording, drawn: boolean): Content {
  if (observed.length === 0) return [];
  const requirements = groupBy(observed, ({ id }) => id).map(requirementOf);
  const studies = requirements[0].values[0].studies.length;
  const gaps = observed.some(({ estimate }) => estimate === null);
  const medians =
    studies > 1 &&
    `Each estimate and each end of its interval is the median over the ${studies} studies${gaps ? ", or those that have one" : ""}.`;
  const table = tableOf(requirements, wording);
  const notes = [medians, twoSidedNote(requirements)];
  const shortfalls = { items: shortfallsOf(observed) };
  if (!drawn) return [table, notes, shortfalls];
  return [
    figureOf(requirements, wording, medians),
    shortfalls,
    { heading: "The numbers", folded: true, content: [table, notes] },
  ];
}

/** Why a requirement of one study is undecided although some of its domains are not: "shown in 1 domain, and two are needed". */
function shortfallOf(rows: readonly Pick<Observed, "domain" | "finding" | "state">[]): string | undefined {
  const isOneStudy = new Set(rows.map(({ domain }) => domain)).size === rows.length;
  if (!isOneStudy || rows[0].state !== "open") return undefined;
  const found = tallied(rows.map(({ finding }) => findingOf(finding))).filter(([word]) => word !== "undecided");
  if (found.length === 0) return undefined;
  const counts = listed(found.map(([word, count]) => `${word} in ${count}`));
  if (rows.length === 1) return `${counts} domain, and two are needed`;
  // A rule asks for one domain, for two, or for all.
  const needed = rows.length === 2 ? "both" : found.every(([, count]) => count > 1) ? "all" : "more";
  return `${counts} of ${rows.length} domains, and ${needed} are needed`;
}

/** A sentence for each requirement that too few domains settle. */
export function shortfallsOf(observed: readonly Observed[]): string[] {
  return groupBy(observed, ({ id }) => id).flatMap((rows) => {
    const shortfall = shortfallOf(rows);
    return shortfall ? `“${capitalised(rows[0].label)}” is undecided: it is ${shortfall}.` : [];
  });
}

function twoSidedNote(requirements: readonly Requirement[]): string | false {
  return (
    groupBy(requirements, ({ label }) => label).some((own) => new Set(own.map(({ side }) => side)).size > 1) &&
    "An estimate that must lie between two margins has a row for each, and their intervals can differ. " +
      "The end that could show a row and the end that could rule it out are bounds at different levels, and the two rows swap them."
  );
}

function median(values: readonly (number | null)[]): number | null {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  return sorted.length > 0 ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : null;
}

function requirementOf(rows: readonly Observed[]): Requirement {
  const [{ label, margin, turned }] = rows;
  const signed = (value: number | null): number | null => (turned && value !== null ? 0 - value : value);
  const domains = groupBy(rows, ({ domain }) => domain);
  const values = domains.map((studies): Summary => {
    const of = (field: "estimate" | "lower" | "upper"): number | null =>
      signed(median(studies.map((row) => row[field])));
    const [[finding]] = tallied(studies.map((row) => findingOf(row.finding)));
    const [lower, upper] = turned ? [of("upper"), of("lower")] : [of("lower"), of("upper")];
    return {
      name: domains.length > 1 ? studies[0].domain : "",
      estimate: of("estimate"),
      lower,
      upper,
      finding,
      studies,
    };
  });
  return { label, margin: turned ? 0 - margin : margin, side: turned ? "below" : "above", values };
}

/** The findings that came, the commonest first. A tie goes to "undecided". */
function tallied(findings: readonly Finding[]): [Finding, number][] {
  return FINDINGS.toReversed()
    .map((word): [Finding, number] => [word, findings.filter((own) => own === word).length])
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1]);
}

function findingsText(words: readonly (string | undefined)[]): string {
  const counts = tallied(words.map(findingOf));
  return words.length === 1 ? counts[0][0] : counts.map(([word, count]) => `${word} in ${count}`).join(", ");
}

function tableOf(requirements: readonly Requirement[], { noun }: Wording): Table {
  const digits = digitsOfAll(requirements.flatMap(({ values }) => values));
  const rows = requirements.flatMap(({ label, margin, side, values }) =>
    values.map(({ name, estimate, lower, upper, studies }, k) => {
      const known = studies.filter((row) => row.estimate !== null).length;
      const overall = k === 0 ? findingsText(studies.map(({ state }) => state)) : "";
      return [
        label,
        `${side} ${margin}`,
        name || undefined,
        withInterval(estimate, lower, upper, digits),
        findingsText(studies.map(({ finding }) => finding)),
        values.length > 1 || shortfallOf(studies) ? overall : undefined,
        known > 0 && known < studies.length ? `only ${known} studies have an estimate` : undefined,
      ];
    }),
  );
  return { header: [noun, "margin", "domain", "estimate (interval)", "finding", "overall", "note"], rows };
}

/** A mark that is undecided in spite of its interval would otherwise contradict the caption. */
function exceptionOf({ label, values }: Requirement): string {
  const barred = values
    .flatMap(({ studies }) => studies)
    .find(({ estimate, finding, reason }) => estimate !== null && findingOf(finding) === "undecided" && reason);
  return barred ? ` But “${label}” is left undecided, whatever its interval, where ${barred.reason}.` : "";
}

function figureOf(
  requirements: readonly Requirement[],
  { title, noun, counts }: Wording,
  medians: string | false,
): Figure {
  const rows = requirements.map((own) => {
    const question = `${capitalised(own.label)}: is it ${own.side} ${`${own.margin}`.replace("-", "−")}?`;
    const { studies } = own.values[0];
    const answer = capitalised(findingsText(studies.map(({ state, finding }) => state ?? finding)));
    const shortfall = shortfallOf(own.values.flatMap((value) => value.studies));
    const rest = studies.length > 1 ? ` of ${studies.length} studies` : shortfall ? `: ${shortfall}` : "";
    return { ...own, label: `${question} ${answer}${rest}` };
  });
  const byDomain = requirements.some(({ values }) => values.length > 1 || shortfallOf(values[0].studies));
  const agreement = byDomain
    ? ` A mark gives that finding for one domain, and the ${noun} as a whole needs enough domains to agree.`
    : "";
  const reading =
    `Each ${noun} has its own scale, and the dashed line is its margin. It is shown if its whole interval is in the ` +
    `shade, and ruled out if none of it is.${agreement}${requirements.map(exceptionOf).join("")}`;
  return {
    kind: "evidence",
    title,
    caption: medians ? `${reading} ${medians} A mark's shape is the commonest finding.` : reading,
    chart: { type: "margins", counts, rows },
  };
}
