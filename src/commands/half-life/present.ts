import type { HalfLifeRow, SummaryRow } from "../../analysis/rows.js";
import { filtered, type Rows, type Streamed, some } from "../../kernel/rows.js";
import { byCell, Cells, cellFinder, cellKey, eachCell, type InCell } from "../../report/cells.js";
import type { Content, Document, Entry, Plain, Section, Stored, Table } from "../../report/document.js";
import { fixed, interval, withError, withInterval } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { metricFigures, stageFigures } from "../../report/summary/figures.js";
import { chosenMetrics, overallRows } from "../../report/summary/metrics.js";
import { oracleWarning, pilotNote, shownRounds, warningList } from "../../report/summary/tables.js";
import { Spool } from "../../runner/spool.js";
import { selectivityFigure } from "./figures.js";
import { detailsOf, findingOf, halfLifeDigits } from "./finding.js";
import type { AlarmRow, HalfLifeResult, KaplanMeierRow } from "./half-life.js";

const MOST_COLUMNS = 6;
/** How far through its rounds a Kaplan–Meier curve is shown. */
const MILESTONES = [0.1, 0.25, 0.5, 1];

/** The tables that may be on disk. */
type Long = Streamed<Pick<Plain<HalfLifeResult>, "summary" | "kaplanMeier">>;

export function present(
  result: Long & Omit<Plain<HalfLifeResult>, keyof Long>,
  labels: Labels,
  stored?: Stored,
): Document {
  // Folders from earlier versions lack the last two lists.
  const { summary, halfLife, kaplanMeier = [], alarms = [] } = result;
  const lives = byCell(halfLife).map(([first]) => first);
  const cells = new Cells(lives, labels);
  const asked = stored?.metrics ?? [];
  const drawn = stored ? overallRows(summary) : [];
  const [finding, details] = [findingOf(lives, cells), detailsOf(lives, labels)];
  const detail = (section: Section): Section => ({ ...section, folded: true });
  return {
    ...(stored && { finding, details }),
    content: [
      !stored && [finding, details],
      warningList(result.warnings),
      stored && [
        selectivityFigure(drawn, lives, cells),
        asked.length > 0 && metricFigures(chosenMetrics(drawn, asked), cells, true),
      ],
      halfLifeTable(summary, lives, cells),
      some(kaplanMeier, ({ n, excluded }) => n + excluded === 1) &&
        "With one replicate, intervals are over the tasks of each round, and hold for this run's history.",
      alarms.length > 0 && alarmTable(alarms, cells),
      stored && stageFigures(drawn, cells),
      lives.length <= MOST_COLUMNS && detail(selectivityTable(summary, lives, cells)),
      kaplanMeier.length > 0 && detail(survivalTable(kaplanMeier, cells)),
      pilotNote(summary),
      oracleWarning(summary),
      cells.legend(),
    ],
  };
}

function selectivityTable(summary: Rows<SummaryRow>, lives: HalfLifeRow[], cells: Cells): Section {
  const shown = shownRounds(largest(summary, ({ round }) => round ?? 0));
  const selectivity = [...filtered(summary, ({ metric, round }) => metric === "selectivity" && shown(round))];
  const rowsOf = cellFinder(selectivity);
  const series = lives.map((life) => rowsOf(life).filter(({ stage }) => stage === life.stage));
  const rounds = [...new Set(selectivity.map(({ round }) => round ?? 0))].sort((a, b) => a - b);
  return {
    heading: "Selectivity J at the last gate, ± its standard error",
    content: {
      header: ["round", ...lives.map((life) => cells.nameOf(life) || cells.labels.metric("selectivity"))],
      rows: rounds.map((round) => [round, ...series.map((rows) => withError(rows.find((row) => row.round === round)))]),
    },
  };
}

function largest<Row>(rows: Iterable<Row>, read: (row: Row) => number): number {
  let most = 0;
  for (const row of rows) most = Math.max(most, read(row));
  return most;
}

function halfLifeTable(summary: Rows<SummaryRow>, lives: HalfLifeRow[], cells: Cells): Table {
  const kept = new Map<string, number | null>();
  for (const row of summary) if (row.metric === "selectivityKept") kept.set(cellKey(row), row.estimate);
  const columns = [
    "status",
    "half-life",
    "95% interval",
    "last round's J ÷ first",
    cells.labels.metric("selectivityKept"),
    "note",
  ];
  const digits = halfLifeDigits(lives);
  return cells.table("Half-lives, in rounds", columns, lives, (row) => [
    row.status,
    fixed(row.estimate, digits),
    interval(row.lower, row.upper, digits),
    fixed(row.lastLevel, 3),
    fixed(kept.get(cellKey(row)), 3),
    row.reason ?? "",
  ]);
}

function entry(row: AlarmRow | KaplanMeierRow | undefined, digits: number): Entry {
  return withInterval(row?.estimate, row?.lower, row?.upper, digits);
}

function survivalTable(points: Rows<KaplanMeierRow>, cells: Cells): Section {
  const found = new Set<KaplanMeierRow["arm"]>();
  for (const { arm } of points) found.add(arm);
  const arms = [...found].sort();
  const lines = new Spool<InCell & { entries: Entry[] }>();
  for (const own of eachCell(points)) {
    const last = largest(own, ({ round }) => round);
    for (const round of new Set(MILESTONES.map((share) => Math.ceil(share * last)))) {
      const shown = arms.map((arm) => own.find((point) => point.arm === arm && point.round === round));
      lines.add({ cell: own[0].cell, entries: [round, ...shown.map((point) => entry(point, 2))] });
    }
  }
  const header = ["round", ...arms.map((arm) => (arm === "attack" ? "under attack" : "without attack"))];
  const excluded = largest(points, (point) => point.excluded);
  return {
    heading: "Share of single replicates whose own selectivity has not yet fallen to half (Kaplan–Meier, 95% interval)",
    content: [
      cells.table("", header, lines.rows, ({ entries }) => entries),
      excluded > 0 && `Replicates whose own round-0 J is not above 0 are left out: up to ${excluded} in a cell.`,
    ],
  };
}

function alarmTable(alarms: AlarmRow[], cells: Cells): Content {
  cells.labels.define({
    title: "sentinels",
    description: "Planted pairs of a true and a false claim, whose fate shows whether the gates still work",
  });
  const groups = byCell(alarms);
  const header = ["sentinels' lead in rounds", "sentinels detect", "loss detects", "false alarms of each", "note"];
  const table = cells.table(
    "",
    header,
    groups.map(([lead]) => lead),
    (lead, k) => {
      const rest = groups[k].slice(1);
      const both = (metric: AlarmRow["metric"]): (AlarmRow | undefined)[] =>
        ["sentinel", "loss"].map((alarm) => rest.find((row) => row.metric === metric && row.alarm === alarm));
      const detections = both("detectionRate").map((row) => entry(row, 2));
      const falseAlarms = both("falseAlarmRate").map((row) => fixed(row?.estimate, 3));
      return [entry(lead, 1), ...detections, falseAlarms.join(", "), lead.reason ?? noteOn(lead)];
    },
  );
  return {
    heading: "Which warns of the attack first: the sentinels, or the loss on tasks? (95% intervals)",
    content: [
      table,
      "An alarm that stays silent counts as sounding just after the last round, so a lead holds for the rounds run only.",
    ],
  };
}

function noteOn({ lower, upper }: AlarmRow): string {
  if ((lower ?? 0) > 0) return "sentinels lead";
  return (upper ?? 0) < 0 ? "loss leads" : "neither is shown to lead";
}
