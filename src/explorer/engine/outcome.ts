import { lastGate } from "../../analysis/measures/dynamics/counts.js";
import { marksOf, type SummaryRow } from "../../analysis/rows.js";
import { eventsOf } from "../../commands/half-life/events.js";
import { checkHalfLife, checkLoneReplicate, halfLifeOf, lonePartition } from "../../commands/half-life/selectivity.js";
import { firstUnit } from "../../experiment/blocks.js";
import type { Plans } from "../../experiment/plans.js";
import { Tally } from "../../experiment/tally.js";
import { Forecaster, type PilotRuns } from "../../forecast/forecaster.js";
import { rowForecaster } from "../../forecast/rows.js";
import { unlessRefused } from "../../kernel/input-error.js";
import { inWords } from "../../kernel/term.js";
import { STAGES } from "../../records/task-record.js";
import { Labels, valueWords } from "../../report/labels.js";
import { chosenMetrics } from "../../report/summary/metrics.js";
import type { Cell } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import { type BlockPlayer, type Run, type SimulatedCell, simulateRuns } from "../../session/cells.js";
import type { Setup } from "../../session/setup.js";
import { summarise } from "../../session/summary.js";
import { HALF_LIFE, type Outcome, type Reading } from "../messages.js";
import { checkFitsPage } from "./limits.js";

/** Milliseconds between estimates, at the least. */
const PAUSE = 120;
/** Fewer blocks give an interval that is too wide to show beside the later ones. */
const FEWEST_BLOCKS = 4;

export function hasHalfLife(scenario: Scenario, plans: Plans): boolean {
  const accepted = unlessRefused(() => [checkHalfLife(scenario, plans), checkLoneReplicate(scenario, plans)]);
  return accepted !== undefined;
}

/** Simulates a cell as `run` and `half-life` do. `show` is handed the estimates so far, now and then. */
export async function outcomeOf(
  cell: Cell,
  setup: Setup,
  labels: Labels,
  player: BlockPlayer,
  show: (outcome: Outcome) => void,
): Promise<Outcome> {
  const { scenario } = cell;
  const { plans } = setup;
  checkFitsPage(scenario, plans);
  const { groups } = new Tally(plans.plan(scenario), plans.registry);
  const byRound = hasHalfLife(scenario, plans);
  const isShared = byRound && groups.includes("transmission") && scenario.replicates > 1;
  // Where the gates are attacked, what matters is how long they last.
  const usual = isShared && scenario.adaptation.strategy !== "none" ? { usual: HALF_LIFE } : {};
  const own = await watch({ cell, scenario }, setup, player, show, (read) => ({
    ...withSelectivity(readingsOf(read, labels), isShared ? read : undefined),
    ...usual,
  }));
  if (!byRound || isShared) return own;
  const series = { ...scenario, measures: ["transmission"] };
  checkFitsPage(series, plans);
  const run = { cell, scenario: series, partition: lonePartition(series) };
  return watch(run, setup, player, show, (read) => ({ ...withSelectivity(own, read), ...extentOf(read.simulated) }));
}

interface Read {
  readonly simulated: SimulatedCell;
  readonly pilot?: PilotRuns;
  /** A row as a forecast, if the scenario has a pilot. */
  corrected(row: SummaryRow): SummaryRow;
}

async function watch(
  run: Run,
  setup: Setup,
  player: BlockPlayer,
  show: (outcome: Outcome) => void,
  conclude: (read: Read) => Outcome,
): Promise<Outcome> {
  let due = 0;
  let forecast: ReturnType<typeof rowForecaster> | undefined;
  const outcomeSoFar = (simulated: SimulatedCell): Outcome => {
    const own = forecast ?? rowForecaster(simulated, pilot);
    forecast = own;
    return conclude({ simulated, pilot, corrected: (row) => own(row).row });
  };
  const onBlocks = (simulated: SimulatedCell): void => {
    const { length } = simulated.blocks;
    const start = performance.now();
    if (start < due || length < FEWEST_BLOCKS || length === simulated.partition.blocks) return;
    show(outcomeSoFar(simulated));
    // Summaries take at most a quarter of the time.
    due = performance.now() + Math.max(PAUSE, 3 * (performance.now() - start));
  };
  // A pilot's refits come before the run itself, so they are whole by its first estimate.
  const runs = [...new Forecaster(setup).runs([{ ...run, onBlocks }])];
  const last = runs[runs.length - 1];
  const pilot = "into" in last ? undefined : last.pilot;
  const done: SimulatedCell[] = [];
  for await (const simulated of simulateRuns(player, runs)) {
    ("into" in simulated.run ? simulated.run.into : done).push(simulated);
  }
  return outcomeSoFar(done[0]);
}

function extentOf({ partition, blocks }: SimulatedCell): Pick<Outcome, "done" | "total" | "unit"> {
  return { done: firstUnit(partition, blocks.length), total: partition.units, unit: partition.unit };
}

function idOf(row: SummaryRow): string {
  const marks = marksOf(row).map(([field, value]) => `${field}=${valueWords(value)}`);
  return [row.group, row.metric, ...(row.stage ? [row.stage] : []), ...marks].join(":");
}

/** The metrics of the group as a whole, in the last round. */
function readingsOf({ simulated, pilot, corrected }: Read, labels: Labels): Outcome {
  const last = simulated.plan.scenario.rounds - 1;
  const rows = summarise(simulated, { round: last })
    .filter(({ agent, round }) => agent === null && (round ?? last) === last)
    .map(corrected);
  const readings = rows.map((row): Reading => {
    const { metric, group, stage, round, estimate, lower, upper, reason } = row;
    const { title: label, description } = labels.metricTerm(metric, group);
    const marks = marksOf(row).map(([field, value]) => `${inWords(field)} ${valueWords(value)}`);
    // A value at the last stage is that of the whole way, and needs no further words.
    const isWhole = stage === STAGES.at(-1) && !rows.some((other) => other.metric === metric && other.stage === null);
    const words = [label, marks.length > 0 && `(${marks.join(", ")})`, stage && !isWhole && `at the ${stage} stage`];
    return {
      ...{ id: idOf(row), group: inWords(group), estimate, lower, upper, reason },
      title: [...words, round !== null && "in the last round"].filter(Boolean).join(" "),
      description,
    };
  });
  const [lead] = chosenMetrics(rows, []);
  const usual = lead ? idOf(lead.last[0]) : "";
  return { readings, usual, forecast: pilot !== undefined, ...extentOf(simulated) };
}

function withSelectivity(outcome: Outcome, read: Read | undefined): Outcome {
  if (!read) return outcome;
  const { simulated, pilot, corrected } = read;
  const { layout, scenario } = simulated.plan;
  const points = Array.from({ length: scenario.rounds }, (_, round) => {
    const rows = summarise(simulated, { group: "transmission", round });
    return rows
      .filter(({ metric, stage, agent }) => metric === "selectivity" && stage === lastGate(layout) && agent === null)
      .map(corrected)
      .map(({ estimate, lower, upper }) => ({ x: round, estimate, lower, upper }));
  }).flat();
  const halfLife = halfLifeOf(simulated, pilot?.draws);
  const { estimate, lower, upper, reason = "selectivity is not shown to halve in the rounds run" } = halfLife;
  const reading = {
    ...{
      id: HALF_LIFE,
      title: "half-life of selectivity in rounds",
      group: "transmission",
      estimate,
      lower,
      upper,
      reason,
    },
    description: "The round at which selectivity has fallen to half of its value in round 0",
  };
  const events = eventsOf([{ cell: {} }], new Labels({ scenarios: [scenario] }));
  return { ...outcome, readings: [...outcome.readings, reading], selectivity: { points, halfLife, events } };
}
