import { marksOf, type SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { InputError } from "../../kernel/input-error.js";
import { filtered } from "../../kernel/rows.js";
import { suggest } from "../../kernel/suggest.js";
import { inWords } from "../../kernel/term.js";
import { STAGES } from "../../records/task-record.js";
import { type Holder, held } from "../../runner/held.js";
import { byCell } from "../cells.js";
import { type Labels, valueWords } from "../labels.js";

/** The metric that represents each group of measures, most interesting first. Any other group has its first metric. */
const LEADS = ["accuracy", "selectivity", "fidelityGap", "evidenceGain", "curveArea", "errorCorrelation"];
const MOST_METRICS = 3;

/** One quantity of the whole group. */
export interface Metric {
  /** Its name in scenarios and tables. */
  readonly name: string;
  /** The stage and the variant that were taken, as words to follow its label. */
  readonly qualifier: string;
  /** In every cell and round. */
  readonly rows: SummaryRow[];
  /** The row of the last round, for each cell that has this metric. */
  readonly last: SummaryRow[];
}

const PAGE: Holder = {
  who: "a page's figures",
  otherwise: "Draw from the folder's table files, or report a run of fewer cells or measures",
};

/** The rows about the group as a whole, which are those that a page draws. */
export function overallRows<Row extends SummaryRow>(rows: Iterable<Row>): Row[] {
  return held(
    filtered(rows, ({ agent }) => agent === null),
    PAGE,
  );
}

function marksText(row: SummaryRow): string {
  return marksOf(row)
    .map(([field, value]) => `${inWords(field)} ${inWords(valueWords(value))}`)
    .join(", ");
}

/** Words to follow a label, as in " at the review stage". */
export function stageWords(stage: string | null | undefined): string {
  return stage ? ` at the ${stage} stage` : "";
}

/** What one row is about, in words. */
export function rowName(row: SummaryRow, labels: Labels): string {
  const marks = marksText(row);
  const round = row.round === null ? "" : ` in round ${row.round}`;
  return `${labels.metric(row.metric, row.group)}${marks && ` (${marks})`}${stageWords(row.stage)}${round}`;
}

/** A metric in words. Unless it is shown `byRound`, that is its value in the last round. */
export function titleOf({ name, qualifier, last }: Metric, labels: Labels, byRound = false): string {
  const when = !byRound && last.some(({ round }) => round !== null) ? " in the last round" : "";
  return `${labels.metric(name, last[0]?.group)}${qualifier}${when}`;
}

/** A metric at its last stage. If it has several variants, such as thresholds, the first is taken and named. */
export function metricOf(summary: readonly SummaryRow[], metric: string | undefined): Metric {
  const all = summary.filter((row) => row.metric === metric && row.agent === null);
  const stage = all.some((row) => row.stage === null) ? null : all.at(-1)?.stage;
  const staged = all.filter((row) => row.stage === stage);
  const variants = groupBy(staged, marksText);
  const several = groupBy(byCell(staged)[0] ?? [], ({ round }) => round).some(({ length }) => length > 1);
  const rows = several ? variants[0] : staged;
  const marks = several ? ` (${marksText(rows[0])})` : "";
  // A value at the last stage is that of the whole way, and needs no further words.
  const qualifier = `${marks}${stage === STAGES.at(-1) ? "" : stageWords(stage)}`;
  return { name: `${metric}`, qualifier, rows, last: byCell(rows).map((own) => own[own.length - 1]) };
}

/** The metrics to draw: those asked for, or else `first` (if given) and one for each group of measures. */
export function chosenMetrics(summary: readonly SummaryRow[], asked: readonly string[], first?: string): Metric[] {
  const overall = summary.filter(({ agent }) => agent === null);
  const known = [...new Set(overall.map(({ metric }) => metric))];
  for (const name of asked) {
    if (!known.includes(name)) throw new InputError(`this run has no metric "${name}"${suggest(name, known)}`);
  }
  const others = groupBy(overall, ({ group }) => group)
    .filter((own) => !own.some(({ metric }) => LEADS.includes(metric)))
    .map(([{ metric }]) => metric);
  const usual = [...new Set([first ?? "", ...LEADS, ...others])].filter((name) => known.includes(name));
  return (asked.length > 0 ? [...new Set(asked)] : usual.slice(0, MOST_METRICS)).map((name) => metricOf(overall, name));
}
