import type { SummaryRow } from "../../analysis/rows.js";
import { STAGES } from "../../records/task-record.js";
import { byCell, type Cells } from "../cells.js";
import { MOST_SERIES, type Series } from "../charts.js";
import { isDefined } from "../comparisons.js";
import type { Content, Figure } from "../document.js";
import { type Metric, titleOf } from "./metrics.js";
import { sweepFigures } from "./sweep.js";

const MOST_CELLS = 4;

/** Each metric by round and over the sweep. */
export function metricFigures(metrics: readonly Metric[], cells: Cells, asked: boolean, across?: string): Content {
  return metrics.flatMap((metric, k) => [
    ...(metric.rows.some((row) => row.round !== null && isDefined(row)) ? [byRound(metric, cells)] : []),
    ...sweepFigures(
      { name: titleOf(metric, cells.labels), rows: metric.last, cells, place: "", across },
      asked || k === 0,
    ),
  ]);
}

/** The tracks and the loss profile of a few cells, each in its last round. */
export function stageFigures(summary: readonly SummaryRow[], cells: Cells): (Figure | string)[] {
  const kinds = [
    { group: "transmission", figure: tracks, noun: "settings' shares by stage" },
    { group: "fidelity", figure: lossProfile, noun: "settings' loss profiles" },
  ];
  return kinds.flatMap(({ group, figure, noun }) => {
    const all = byCell(summary.filter((row) => row.group === group && row.agent === null))
      .map((own) => own.filter(({ round }) => round === own[own.length - 1].round))
      .filter((own) => own.some((row) => row.stage !== null && isDefined(row)));
    const { shown, notes } = cells.pick(all, cells.sampled ? 2 : MOST_CELLS, (own) => own, noun);
    const placeOf = ([first]: SummaryRow[]): string =>
      `${first.round === null ? "" : ` in round ${first.round}`}${cells.at(first)}`;
    return [...shown.map((own) => figure(own, placeOf(own))), ...notes];
  });
}

export function roundSeries(rows: readonly SummaryRow[], name: string): Series {
  return { name, points: rows.flatMap((row) => (row.round === null ? [] : [{ ...row, x: row.round }])) };
}

function byRound(metric: Metric, cells: Cells): Figure {
  const name = titleOf(metric, cells.labels, true);
  const all = byCell(metric.rows.filter(({ round }) => round !== null));
  const { shown, notes } = cells.pick(all, MOST_SERIES, (own) => own);
  const series = shown.map((own) => roundSeries(own, cells.nameOf(own[0])));
  return {
    kind: "rounds",
    title: `${name} by round`,
    caption: "The intervals hold round by round, and not for a whole curve at once.",
    chart: { type: "lines", x: "round", y: `${name}, with 95% intervals`, series, notes },
  };
}

const TRACKS = { soundTransmission: "true claims", falseTransmission: "false claims" };

/** The two transmission tracks of one cell and round, by stage. */
function tracks(rows: readonly SummaryRow[], place: string): Figure {
  const series = Object.entries(TRACKS).map(([metric, name]) => ({
    name,
    points: rows.flatMap((row) =>
      row.metric === metric && row.stage ? [{ ...row, x: STAGES.indexOf(row.stage) }] : [],
    ),
  }));
  return {
    kind: "tracks",
    title: `True and false claims that pass each stage${place}`,
    caption:
      "Of the claims that only one agent holds and that it states, the share that passed every gate up to each stage. " +
      "The distance between the lines is the selectivity.",
    chart: {
      type: "lines",
      x: "stage",
      y: "share that passed, with 95% intervals",
      series,
      steps: STAGES,
      holds: [0, 1],
    },
  };
}

/** Where the true minority claims of one cell and round lose their value. */
function lossProfile(rows: readonly SummaryRow[], place: string): Figure {
  const find = (metric: string, stage: string | null): SummaryRow | undefined =>
    rows.find((row) => row.metric === metric && row.stage === stage);
  const blamed = rows.find(({ metric }) => metric === "bottleneck");
  const gate = blamed?.stage
    ? `The bottleneck is the ${blamed.stage} gate.`
    : `No gate is shown to be the bottleneck: ${blamed?.reason ?? "no reason is stored"}.`;
  const unexplained = find("unexplainedLoss", null);
  return {
    kind: "loss-profile",
    title: `Where true claims lose their value${place}`,
    caption:
      "The loss that one agent's true claims would save, on the tasks where it voices some that no other agent holds. " +
      "A stage's loss is what putting them back " +
      "after it saves, beyond putting them back a stage earlier. A gate's is what it saves by passing them, all " +
      `else unchanged. ${gate}`,
    chart: {
      type: "dots",
      x: "task loss saved, with 95% intervals",
      series: ["the stage's loss", "the gate's own loss"],
      level: 0,
      rows: [
        ...STAGES.map((stage) => ({
          label: stage === blamed?.stage ? `${stage} (the bottleneck)` : stage,
          values: [find("stageLoss", stage), find("gateLoss", stage)],
        })),
        ...(unexplained ? [{ label: "put down to no one gate", values: [undefined, unexplained] }] : []),
      ],
    },
  };
}
