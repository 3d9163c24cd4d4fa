import type { Jackknifed } from "../../analysis/inference/difference.js";
import type { Forecast } from "../../analysis/inference/forecast.js";
import { pooledInto } from "../../analysis/inference/monte-carlo.js";
import { keyOf, marksOf, type SummaryRow } from "../../analysis/rows.js";
import { InputError } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { RowChoice } from "../../scenario/run-schema.js";
import type { SimulatedCell } from "../../session/cells.js";
import { type Section, type SummaryPart, sectionsOf, summarise } from "../../session/summary.js";
import { studentQuantile } from "../../stats/interval.js";

export interface JackknifedRow extends Jackknifed {
  readonly row: SummaryRow;
  /** With a pilot: what the simulated `row` forecasts for real items. */
  readonly forecast?: Forecast;
}

/** Estimates `rows`, which are among those of `sections`, again without each of at most `most` groups of blocks. */
export function jackknifeRows(
  sections: readonly Section[],
  rows: readonly SummaryRow[],
  most: number,
): JackknifedRow[] {
  const blocks = sections[0].sums.length;
  const groups = Math.min(most, blocks);
  const quantile = groups > 1 ? studentQuantile(0.975, blocks - 1) : Number.NaN;
  const readings = rows.map((row) => ({
    row,
    leftOut: new Float64Array(groups).fill(Number.NaN),
    plainHalf: quantile * (row.se ?? Number.NaN),
  }));
  const byKey = new Map(readings.map(({ row, leftOut }) => [keyOf(row), leftOut]));
  const metrics = new Set(rows.map(({ metric }) => metric));
  for (const { sums, rowsOf } of groups > 1 ? sections : []) {
    const pooled = pooledInto(groups, sums);
    for (let left = 0; left < groups; left++) {
      for (const row of rowsOf(pooled.toSpliced(left, 1))) {
        const leftOut = metrics.has(row.metric) && byKey.get(keyOf(row));
        if (leftOut) leftOut[left] = row.estimate ?? Number.NaN;
      }
    }
  }
  return readings;
}

/** The chosen row, with its estimates without each of at most `most` groups of blocks. */
export function jackknifeChosen(simulated: SimulatedCell, choice: RowChoice, most: number): JackknifedRow {
  const { row, part } = chosenRow(simulated, choice);
  return jackknifeRows([...sectionsOf(simulated, part)], [row], most)[0];
}

/** The chosen row, and the part of the summary that holds it. The last round and stage, unless the choice says. */
export function chosenRow(simulated: SimulatedCell, choice: RowChoice): { row: SummaryRow; part: SummaryPart } {
  const { rounds } = simulated.plan.scenario;
  const { metric, stage, agent = null, round = rounds - 1, labels } = choice;
  if (round >= rounds) throw new InputError(`the rounds are 0 to ${rounds - 1}`, ["round"]);
  const all = summarise(simulated, { round });
  const named = all.filter((row) => row.metric === metric);
  if (named.length === 0) {
    const nearest = suggest(metric, [...new Set(all.map((row) => row.metric))]);
    throw new InputError(`the measures (${simulated.tally.groups.join(", ")}) give no "${metric}"${nearest}`, [
      "metric",
    ]);
  }
  const wanted = Object.entries({ ...labels, agent, ...(stage && { stage }) });
  const fitting = named.filter(
    (row) => (row.round ?? round) === round && wanted.every(([key, value]) => row[key] === value),
  );
  const last = fitting.some((row) => row.stage === null) ? null : fitting.at(-1)?.stage;
  const found = fitting.filter((row) => row.stage === last);
  if (found.length === 1) return { row: found[0], part: { group: found[0].group, round } };
  throw new InputError(choiceList(named, ["stage", "round", "agent"]), ["metric"]);
}

type Field = "stage" | "round" | "agent";

/** What these fields and `labels` can choose a row by. */
export function qualifiersOf(row: SummaryRow, fields: readonly Field[]): [string, unknown][] {
  const named = fields.map((field): [string, unknown] => [field, row[field]]);
  return [...named, ...marksOf(row)].filter(([, value]) => value != null);
}

/** Says that a choice must pick one of these rows of a metric, and lists the first few ways to. */
export function choiceList(rows: readonly SummaryRow[], fields: readonly Field[]): string {
  const written = rows.map((row) => qualifiersOf(row, fields).map((mark) => mark.join(" ")));
  const choices = [...new Set(written.map((marks) => marks.join(", ") || "one with none of them"))];
  const listed = `${choices.slice(0, 8).join("; ")}${choices.length > 8 ? "; …" : ""}`;
  return `${fields.join(", ")} and labels must pick one row of ${rows[0].metric}. It has: ${listed}`;
}
