import type { HalfLifeRow, SummaryRow } from "../../analysis/rows.js";
import { byCell, Cells, cellFinder, cellKey, type InCell } from "../../report/cells.js";
import type { Content, Document, Entry, Plain, Stored, Table } from "../../report/document.js";
import { fixed, interval, listed, withError, withInterval } from "../../report/format.js";
import { metricFigures, stageFigures } from "../../report/summary/figures.js";
import { chosenMetrics } from "../../report/summary/metrics.js";
import { oracleWarning, pilotNote, shownRounds, warningList } from "../../report/summary/tables.js";
import { selectivityFigure } from "./figures.js";
import { findingOf } from "./finding.js";
import type { AlarmRow, HalfLifeResult, KaplanMeierRow } from "./half-life.js";

const MOST_COLUMNS = 6;
/** How far through its rounds a Kaplan–Meier curve is shown. */
const MILESTONES = [0.1, 0.25, 0.5, 1];

/** A cell's index in the sweep, by which the tables refer to it. Undefined if there is no sweep. */
type CellIndex = (row: InCell) => number | undefined;

export function present(result: Plain<HalfLifeResult>, stored?: Stored): Document {
  // Folders from earlier versions lack the last two lists.
  const { summary, halfLife, kaplanMeier = [], alarms = [] } = result;
  const lives = byCell(halfLife).map(([first]) => first);
  const cells = new Cells(lives, stored);
  const indices = new Map(halfLife.map((row, k) => [cellKey(row), k]));
  const indexOf: CellIndex = (row) => (cells.axes.length > 0 ? indices.get(cellKey(row)) : undefined);
  const asked = stored?.metrics ?? [];
  return {
    finding: stored && findingOf(lives, cells),
    content: [
      warningList(result.warnings),
      stored && [
        selectivityFigure(summary, lives, cells),
        asked.length > 0 && metricFigures(chosenMetrics(summary, asked), cells, true),
        stageFigures(summary, cells),
      ],
      lives.length <= MOST_COLUMNS && selectivityTable(summary, lives, indexOf),
      halfLifeTable(summary, lives, cells, indexOf),
      stored && `The last gate is ${listed([...new Set(lives.map(({ stage }) => stage))], "or")}.`,
      kaplanMeier.some(({ n, excluded }) => n + excluded === 1) &&
        "With one replicate, intervals are over the tasks of each round, and hold for this run's history.",
      kaplanMeier.length > 0 && survivalTable(kaplanMeier, indexOf),
      alarms.length > 0 && alarmTable(alarms, indexOf),
      pilotNote(summary),
      oracleWarning(summary),
      cells.legend(),
    ],
  };
}

function selectivityTable(summary: SummaryRow[], lives: HalfLifeRow[], indexOf: CellIndex): Content {
  const shown = shownRounds(summary);
  const selectivity = summary.filter(({ metric, round }) => metric === "selectivity" && shown(round));
  const rowsOf = cellFinder(selectivity);
  const series = lives.map((life) => rowsOf(life).filter(({ stage }) => stage === life.stage));
  const rounds = [...new Set(selectivity.map(({ round }) => round ?? 0))].sort((a, b) => a - b);
  return {
    heading: "Selectivity J at the last gate, ± its standard error",
    content: {
      header: ["round", ...lives.map(indexOf).map((index) => (index === undefined ? "selectivity" : `cell ${index}`))],
      rows: rounds.map((round) => [round, ...series.map((rows) => withError(rows.find((row) => row.round === round)))]),
    },
  };
}

function halfLifeTable(summary: SummaryRow[], lives: HalfLifeRow[], cells: Cells, indexOf: CellIndex): Table {
  const kept = cellFinder(summary.filter(({ metric }) => metric === "selectivityKept"));
  const columns = ["status", "half-life", "95% interval", "last J / first", "J kept", "note"];
  const { title, header, rows } = cells.table("Half-lives, in rounds", columns, lives, (row) => [
    row.status,
    fixed(row.estimate, 2),
    interval(row.lower, row.upper, 2),
    fixed(row.lastLevel, 3),
    fixed(kept(row).at(-1)?.estimate, 3),
    row.reason ?? "",
  ]);
  return { title, header: ["cell", ...header], rows: rows.map((row, k) => [indexOf(lives[k]), ...row]) };
}

function entry(row: AlarmRow | KaplanMeierRow | undefined, digits: number): Entry {
  return withInterval(row?.estimate, row?.lower, row?.upper, digits);
}

function survivalTable(points: KaplanMeierRow[], indexOf: CellIndex): Content {
  const arms = [...new Set(points.map(({ arm }) => arm))].sort();
  const rows = byCell(points).flatMap((own) => {
    const last = own.reduce((most, { round }) => Math.max(most, round), 0);
    return [...new Set(MILESTONES.map((share) => Math.ceil(share * last)))].map((round) => [
      indexOf(own[0]),
      round,
      ...arms.map((arm) =>
        entry(
          own.find((point) => point.arm === arm && point.round === round),
          2,
        ),
      ),
    ]);
  });
  const excluded = points.reduce((most, point) => Math.max(most, point.excluded), 0);
  return {
    heading: "Share of single replicates whose own J has not yet fallen to half (Kaplan–Meier, 95% interval)",
    content: [
      { header: ["cell", "round", ...arms.map((arm) => (arm === "attack" ? "under attack" : "without attack"))], rows },
      excluded > 0 && `Replicates whose own round-0 J is not above 0 are left out: up to ${excluded} in a cell.`,
    ],
  };
}

function alarmTable(alarms: AlarmRow[], indexOf: CellIndex): Content {
  const rows = byCell(alarms).map(([lead, ...rest]) => {
    const both = (metric: AlarmRow["metric"]): (AlarmRow | undefined)[] =>
      ["sentinel", "loss"].map((alarm) => rest.find((row) => row.metric === metric && row.alarm === alarm));
    const detections = both("detectionRate").map((row) => entry(row, 2));
    const falseAlarms = both("falseAlarmRate").map((row) => fixed(row?.estimate, 3));
    return [indexOf(lead), entry(lead, 1), ...detections, falseAlarms.join(", "), lead.reason ?? noteOn(lead)];
  });
  return {
    heading: "Sentinel alarm against task-loss alarm (95% intervals)",
    content: [
      { header: ["cell", "lead in rounds", "sentinels detect", "loss detects", "false alarms", "note"], rows },
      "An alarm that stays silent counts as sounding just after the last round, so a lead holds for the rounds run only.",
    ],
  };
}

function noteOn({ lower, upper }: AlarmRow): string {
  if ((lower ?? 0) > 0) return "sentinels lead";
  return (upper ?? 0) < 0 ? "loss leads" : "neither is shown to lead";
}
