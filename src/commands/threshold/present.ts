import { groupBy } from "../../kernel/groups.js";
import { spread } from "../../kernel/spread.js";
import { byCell, Cells } from "../../report/cells.js";
import { shownOf } from "../../report/charts.js";
import type { Document, Plain, Stored, Table } from "../../report/document.js";
import { fixed, interval, LEVEL, plain, stated } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { warningList } from "../../report/summary/tables.js";
import { crossing } from "./figures.js";
import type { ThresholdPoint, ThresholdResult, ThresholdRow } from "./threshold.js";

const MOST_QUESTIONS = 4;

export function present(
  { threshold, points, warnings }: Plain<ThresholdResult>,
  labels: Labels,
  stored?: Stored,
): Document {
  const rows = byCell(threshold).map(([first]) => first);
  const cells = new Cells(rows, labels);
  const questions = groupBy(rows, (row) => JSON.stringify([subjectOf(row), row.path, row.value]));
  const drawn = spread(questions, MOST_QUESTIONS);
  const header = ["status", "crossing", "95% interval", "direction", "note"];
  return {
    finding: stored && findingOf(rows, cells, questions.length === 1),
    content: [
      warningList(warnings),
      stored && [
        drawn.map((own) => crossing(points, own, cells, subjectOf(own[0]))),
        shownOf(drawn.length, questions.length, "questions"),
      ],
      new Set(rows.map(question)).size === 1 && question(rows[0]),
      threshold.length === 1 && pointTable(rows[0], points),
      cells.table("Crossings", header, threshold, (row) => [
        row.status,
        fixed(row.estimate, digitsOf(row)),
        interval(row.lower, row.upper, digitsOf(row)),
        row.direction ?? "",
        row.reason ?? "",
      ]),
      cells.legend(),
    ],
  };
}

function subjectOf({ metric, stage, round, agent, labels, against }: ThresholdRow): string {
  const marks = Object.entries({ stage, round, agent, ...labels }).filter(([, mark]) => mark !== null);
  const which = marks.length > 0 ? ` (${marks.map((mark) => mark.join(" ")).join(", ")})` : "";
  return `${metric}${which}${against ? `, minus the same under ${plain(against)},` : ""}`;
}

function findingOf(rows: readonly ThresholdRow[], cells: Cells, shared: boolean): string {
  const [first] = rows;
  const found = rows.filter(({ status }) => status === "found");
  const share = `${found.length} of ${rows.length} cells`;
  if (!shared) return `A crossing is found in ${share}.`;
  const [subject, value] = [`The simulated ${subjectOf(first)}`, first.value];
  if (found.length === 0) {
    const range = rows.length === 1 ? ` from ${first.from} to ${first.to}` : " in any cell";
    return `${subject} is not shown to cross ${value} along ${first.path}${range}.`;
  }
  if (rows.length === 1) return `${subject} crosses ${value} at ${first.path} = ${stated(first, LEVEL)}.`;
  return `${subject} crosses ${value} in ${share}, as at ${first.path} = ${stated(found[0], LEVEL)} where ${cells.nameOf(found[0])}.`;
}

function question(row: ThresholdRow): string {
  return `Where ${subjectOf(row)} crosses ${row.value}, along ${row.path} from ${row.from} to ${row.to}`;
}

function pointTable({ path, metric, value, against }: ThresholdRow, points: readonly ThresholdPoint[]): Table {
  const measured = metric === "halfLife" ? `J − J₀/2 at round ${value}` : against ? "contrast" : metric;
  return {
    title: "The places tried",
    header: [path, measured, "95% interval"],
    rows: points.map((row) => [Number(row.at.toPrecision(6)), fixed(row.estimate), interval(row.lower, row.upper)]),
  };
}

/** Enough decimals to show the interval's width to two figures. */
function digitsOf({ estimate, lower, upper, from, to }: ThresholdRow): number {
  if ([estimate, lower, upper].every((value) => value === null || Number.isInteger(value))) return 0;
  const width = lower !== null && upper !== null && upper > lower ? upper - lower : (to - from) / 50;
  return Math.min(15, Math.max(0, 1 - Math.floor(Math.log10(width))));
}
