import type { SummaryRow } from "../../analysis/rows.js";
import { groupBy } from "../../kernel/groups.js";
import { type Axis, byCell, type Cells } from "../../report/cells.js";
import { apart, extremes, isAbove, isDefined } from "../../report/comparisons.js";
import type { Document } from "../../report/document.js";
import { counted, digitsOfAll, LEVEL, listed, stated } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { effectsOf } from "../../report/summary/effects.js";
import { type Metric, titleOf } from "../../report/summary/metrics.js";
import { effectClauses, effectSentence } from "./effect-text.js";
import type { SensitivityRow } from "./run.js";

/** What a page opens with. */
export type Lead = Required<Pick<Document, "finding" | "details">>;

const ZERO = { estimate: 0, lower: 0, upper: 0 };
/** More axes than this are too many to name in one sentence. */
const MOST_AXES = 4;

function lead(finding: string, ...details: (string | false)[]): Lead {
  return { finding, details: details.filter((sentence) => sentence !== false) };
}

/** The place of the first metric that the sweep is shown to move, or else 0. */
export function leadingMetric(metrics: readonly Metric[]): number {
  const moves = ({ last }: Metric): boolean => {
    const known = last.filter(isDefined);
    return known.length > 1 && apart(known) !== undefined;
  };
  return Math.max(0, metrics.findIndex(moves));
}

/** The lead of the metric at `place`, which says that those before it were passed over. */
export function sweepLead(metrics: readonly Metric[], place: number, cells: Cells): Lead {
  const { finding, details } = metricLead(metrics[place], cells);
  const unmoved = metrics.slice(0, place).map((metric) => `the ${titleOf(metric, cells.labels)}`);
  return lead(finding, ...details, place > 0 && `No change is shown in ${listed(unmoved, "or")}.`);
}

function metricLead(metric: Metric | undefined, cells: Cells): Lead {
  if (!metric) return lead("The measures of this run give no value for the group as a whole.");
  const subject = `The simulated ${titleOf(metric, cells.labels)}`;
  const known = metric.last.filter(isDefined);
  if (known.length === 0) return lead(`${subject} is not defined: ${metric.last[0].reason ?? "it is not finite"}.`);
  const gaps = known.length < cells.count && `It is not defined in ${counted(cells.count - known.length, "setting")}.`;
  if (known.length === 1) return lead(`${subject} is ${stated(known[0], LEVEL)}${cells.at(known[0])}.`, gaps);
  const effects = cells.sampled ? [] : effectsOf(known, cells).filter(({ stretches }) => stretches.length > 0);
  if (effects.length === 0) {
    const ends = extremes(known);
    for (const row of ends) cells.mention(row);
    const range = ends.map((row, k) => stated(row, k === 0 ? LEVEL : "", digitsOfAll(ends))).join(" to ");
    const verb = apart(known) ? "differs" : "is not shown to differ";
    return lead(`${subject} ${verb} among ${known.length} settings: its estimates run from ${range}.`, gaps);
  }
  const digits = digitsOfAll(known);
  return lead(
    `${subject} ${effectClauses(effects.slice(0, MOST_AXES))}.`,
    ...effects.map((effect, k) => effectSentence(effect, cells, digits, k === 0)),
    gaps,
  );
}

/** Undefined unless the measure's intervals single out one gate. */
export function bottleneckLead(summary: readonly SummaryRow[]): Lead | undefined {
  const row = summary.findLast(({ metric, agent }) => metric === "bottleneck" && agent === null);
  if (!row?.stage) return undefined;
  const when = row.round === null ? "" : " in the last round";
  return lead(
    `The ${row.stage} gate is the simulated bottleneck${when}.`,
    "On a task where an agent voices true claims that no other agent holds, passing that one agent's claims " +
      `through this gate would lower the loss by ${stated(row, LEVEL)}, on average.`,
  );
}

/**
 * Paired intervals are narrower than the cells' own, so they decide along the `compared` axes. The cells' own
 * intervals speak for any other axis.
 */
export function contrastLead(
  contrast: Metric,
  metric: Metric,
  cells: Cells,
  { compared, words }: { compared: readonly Axis[]; words: string },
): Lead | undefined {
  const known = contrast.last.filter(isDefined);
  if (known.length === 0) return undefined;
  const subject = `simulated ${titleOf(contrast, cells.labels)}`;
  const digits = digitsOfAll(metric.last);
  const others = (cells.sampled ? [] : effectsOf(metric.last, cells))
    .filter(({ axis, stretches }) => !compared.includes(axis) && stretches.length > 0)
    .map((effect, k) => effectSentence(effect, cells, digits, k === 0));
  const sides = {
    higher: known.filter((row) => isAbove(row, ZERO, known.length, 1)),
    lower: known.filter((row) => isAbove(ZERO, row, known.length, 1)),
  };
  const [largest] = [...sides.higher, ...sides.lower].sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate));
  if (!largest) return lead(`No setting is shown to differ in ${subject} from the reference,${words}.`, ...others);
  const tally = Object.entries(sides).flatMap(([side, rows]) =>
    rows.length > 0 ? `${side} ${among(rows, cells)}` : [],
  );
  const unclear = known.length - sides.higher.length - sides.lower.length;
  return lead(
    `The ${subject} is ${largest.estimate > 0 ? "higher" : "lower"}${cells.at(largest)} than${words}: ` +
      `the paired difference is ${stated(largest, LEVEL)}.`,
    known.length > 1 &&
      `That is the largest difference shown. Against the reference it is ${tally.join(", and ")}` +
        `${unclear > 0 ? `. Allowing for ${known.length} comparisons, no difference is shown in ${counted(unclear, "setting")}` : ""}.`,
    ...others,
  );
}

/** A few settings of a lone axis by name, or else their count. */
function among(rows: readonly SummaryRow[], { axes }: Cells): string {
  if (axes.length > 1 || rows.length > 6) return `in ${counted(rows.length, "setting")}`;
  return `${axes[0].numbers ? "at" : "for"} ${listed(groupBy(rows, axes[0].keyOf).map(([row]) => axes[0].labelOf(row)))}`;
}

export function sensitivityLead(indices: readonly SensitivityRow[], labels: Labels): Lead | undefined {
  const totals = indices.filter(({ order }) => order === "total").filter(isDefined);
  if (totals.length === 0 || byCell(indices).length > 1) return undefined;
  const [first, ...others] = totals.toSorted((a, b) => b.estimate - a.estimate);
  const digits = digitsOfAll(totals);
  const [variance, leader] = [`the variance of the simulated ${labels.metric(first.metric)}`, labels.key(first.path)];
  const shares = [first, ...others].map(
    (row, k) => `${stated(row, k === 0 ? LEVEL : "", digits)} for the ${labels.key(row.path)}`,
  );
  return lead(
    others.every((other) => isAbove(first, other, totals.length))
      ? `The ${leader} explains more of ${variance} than anything else that was varied.`
      : `No one thing is shown to explain more of ${variance} than the others.`,
    `With their interactions, the shares are ${listed(shares)}.`,
  );
}
