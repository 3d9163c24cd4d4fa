import { groupBy } from "../../kernel/groups.js";
import { spread } from "../../kernel/spread.js";
import { byCell, Cells } from "../../report/cells.js";
import { shownOf } from "../../report/charts.js";
import type { Document, Plain, Stored, Table } from "../../report/document.js";
import { fixed, interval, LEVEL, stated } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { warningList } from "../../report/summary/tables.js";
import { clamp } from "../../stats/clamp.js";
import { crossing } from "./figures.js";
import type { ThresholdPoint, ThresholdResult, ThresholdRow } from "./threshold.js";
import { measuredOf, subjectOf } from "./words.js";

const MOST_QUESTIONS = 4;

export function present(
  { threshold, points, warnings }: Plain<ThresholdResult>,
  labels: Labels,
  stored?: Stored,
): Document {
  const rows = byCell(threshold).map(([first]) => first);
  const cells = new Cells(rows, labels);
  const questions = groupBy(rows, (row) => JSON.stringify([subjectOf(row, labels), row.against, row.path, row.value]));
  const drawn = spread(questions, MOST_QUESTIONS);
  const header = ["status", "crossing", "95% interval", "direction", "note"];
  const details = questions.length === 1 ? detailsOf(rows, labels) : [];
  // Rows that answer different questions are on different scales, and share no number of decimals.
  const shared = threshold.reduce((most, row) => Math.max(most, digitsOf(row)), 0);
  const finding = findingOf(rows, cells, questions.length === 1, shared);
  const digits = (row: ThresholdRow): number => (questions.length === 1 ? shared : digitsOf(row));
  const tried = threshold.length === 1 && pointTable(rows[0], points, labels);
  return {
    ...(stored && { finding, details }),
    content: [
      !stored && [finding, details],
      warningList(warnings),
      stored && [
        drawn.map((own) => crossing(points, own, cells)),
        shownOf(drawn.length, questions.length, "questions"),
      ],
      cells.table("Crossings", header, threshold, (row) => [
        row.status,
        fixed(row.estimate, digits(row)),
        interval(row.lower, row.upper, digits(row)),
        row.direction ?? "",
        row.reason ?? "",
      ]),
      stored ? { heading: "The places tried", content: tried, folded: true } : tried,
      cells.legend(),
    ],
  };
}

function findingOf(rows: readonly ThresholdRow[], cells: Cells, shared: boolean, digits: number): string {
  const [first] = rows;
  const found = rows.filter(({ status }) => status === "found").sort((a, b) => (a.estimate ?? 0) - (b.estimate ?? 0));
  const share = `${found.length} of ${rows.length} settings`;
  if (!shared) return `A crossing is found in ${share}.`;
  const [subject, key] = [`The simulated ${subjectOf(first, cells.labels)}`, `the ${cells.labels.key(first.path)}`];
  if (found.length === 0) {
    const range = rows.length === 1 ? `goes from ${first.from} to ${first.to}` : "is varied, in any setting";
    return `${subject} is not shown to cross ${first.value} as ${key} ${range}.`;
  }
  const [low, high] = [found[0], found[found.length - 1]];
  const place = `when ${key} is ${stated(low, LEVEL, digits)}`;
  if (rows.length === 1) return `${subject} crosses ${first.value} ${place}.`;
  const crosses = `${subject} crosses ${first.value} in ${share}`;
  if (high === low) return `${crosses}: ${place}${cells.at(low)}.`;
  return `${crosses}. The lowest crossing is ${place}${cells.at(low)}, and the highest is ${stated(high, "", digits)}${cells.at(high)}.`;
}

/** What was searched, for rows that share one question. */
function detailsOf(rows: readonly ThresholdRow[], labels: Labels): string[] {
  const [{ path, from, to, against, metric }] = rows;
  const hasOneRange = rows.every((row) => row.from === from && row.to === to);
  const ways = new Set(rows.flatMap(({ direction }) => direction ?? []));
  const sentences = [
    hasOneRange &&
      (rows.length > 1 || rows[0].status === "found") &&
      `The search moved the ${labels.key(path)} from ${from} to ${to}, with all else held fixed.`,
    ways.size === 1 && metric !== "halfLife" && `The ${subjectOf(rows[0], labels)} is ${[...ways]} where it crosses.`,
    against && `The difference is the scenario's value, less the value where ${labels.settings(against)}.`,
  ];
  return [sentences.filter(Boolean).join(" ")].filter(Boolean);
}

function pointTable(row: ThresholdRow, points: readonly ThresholdPoint[], labels: Labels): Table {
  const isWhole = points.every(({ at }) => Number.isInteger(at));
  const digits = isWhole ? 0 : Math.min(20, Math.max(digitsOf(row), 3 - Math.floor(Math.log10(row.to - row.from))));
  return {
    header: [labels.key(row.path), measuredOf(row, labels), "95% interval"],
    rows: points.map(({ at, estimate, lower, upper }) => [fixed(at, digits), fixed(estimate), interval(lower, upper)]),
  };
}

/** Enough decimals to show the interval's width to two figures. */
function digitsOf({ estimate, lower, upper, from, to }: ThresholdRow): number {
  if ([estimate, lower, upper].every((value) => value === null || Number.isInteger(value))) return 0;
  const width = lower !== null && upper !== null && upper > lower ? upper - lower : (to - from) / 50;
  return clamp(1 - Math.floor(Math.log10(width)), 0, 15);
}
