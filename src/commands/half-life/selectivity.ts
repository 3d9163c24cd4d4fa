import { forecastOf, withBothErrors } from "../../analysis/inference/forecast.js";
import { estimateHalfLife, halfCrossing } from "../../analysis/inference/half-life.js";
import { type RoundCounts, SelectivitySeries } from "../../analysis/inference/selectivity-series.js";
import { lastGate } from "../../analysis/measures/dynamics/counts.js";
import { POSITIVE } from "../../analysis/measures/measure.js";
import { countsThrough } from "../../analysis/measures/transmission.js";
import type { HalfLifeRow } from "../../analysis/rows.js";
import { mostBlocks, type Partition } from "../../experiment/blocks.js";
import type { Plans } from "../../experiment/plans.js";
import { InputError } from "../../kernel/input-error.js";
import { uniformStream } from "../../kernel/stream.js";
import { STAGES } from "../../records/task-record.js";
import type { Scenario } from "../../scenario/schema.js";
import type { SimulatedCell } from "../../session/cells.js";
import { checkSums } from "../../session/sizes.js";
import { finiteOrNull } from "../../stats/finite.js";

export function withTransmission(scenario: Scenario): Scenario {
  return { ...scenario, measures: [...(scenario.measures ?? []), "transmission"] };
}

export function checkHalfLife(scenario: Scenario, plans: Plans): void {
  if (scenario.rounds < 2) throw new InputError("a half-life takes 2 or more rounds", ["rounds"]);
  if (plans.plan(scenario).slots.count === 0) {
    throw new InputError("a half-life takes claims, so must be at least 1", ["evidence", "readings"]);
  }
  checkSums(withTransmission(scenario), plans);
}

/** Refuses a lone replicate whose tasks cannot stand in for replicates. */
export function checkLoneReplicate(scenario: Scenario, plans: Plans): void {
  if (scenario.replicates > 1) return;
  if (plans.plan(scenario).variesByReplicate) {
    const cause = "this scenario's tasks share a queue, or something that a replicate draws once";
    throw new InputError(`${cause}, so a half-life takes 2 or more replicates`, ["replicates"]);
  }
  if (scenario.tasks.count < 2) {
    throw new InputError("a half-life from one replicate takes 2 or more tasks a round", ["tasks", "count"]);
  }
}

/** State is frozen within a round, so a lone replicate's tasks are resampled, as those of a real experiment's log are. */
export function lonePartition(scenario: Scenario): Partition | undefined {
  const units = scenario.tasks.count;
  return scenario.replicates > 1 ? undefined : { unit: "task", units, blocks: Math.min(units, mostBlocks(scenario)) };
}

/** The claims through the last gate, by block and round, as the measure `group` counts them. */
export function countsOf(
  { plan, tally, blocks }: SimulatedCell,
  group: "transmission" | "unadapted" = "transmission",
): RoundCounts[][] {
  const stages = STAGES.indexOf(lastGate(plan.layout)) + 1;
  return blocks.map((block) =>
    Array.from({ length: plan.scenario.rounds }, (_, round) =>
      countsThrough(tally.sumsOf(tally.groups.indexOf(group), block, round), stages),
    ),
  );
}

/** `draws` are the same cell in each refit of a pilot, whose spread then widens the interval. */
export function halfLifeOf(simulated: SimulatedCell, draws: readonly SimulatedCell[] = []): HalfLifeRow {
  const { cell, plan } = simulated;
  const counts = countsOf(simulated);
  const found = estimateHalfLife(counts, uniformStream(plan.scenario.seed, "half-life"));
  const row = { cell: cell.values, stage: lastGate(plan.layout), ...found };
  if (draws.length === 0 || found.lower === null) return row;
  const { recoveries } = new SelectivitySeries(counts);
  // On the scale of the rate of decay, a refit in which selectivity never halves is simply 0.
  const rates = draws.map((drawn) => {
    const { observed, weights } = new SelectivitySeries(countsOf(drawn));
    return 1 / halfCrossing(observed, recoveries, weights);
  });
  const rateOf = (rounds: number | null): number => (rounds === null ? 0 : 1 / rounds);
  const estimate = rateOf(found.estimate ?? found.lower);
  const simulation = { estimate, se: 0, lower: rateOf(found.upper), upper: rateOf(found.lower) };
  const both = withBothErrors(simulation, forecastOf({ estimate, draws: rates }), { range: POSITIVE });
  const [lower, upper] = [both.upper, both.lower].map((rate) => finiteOrNull(1 / (rate ?? 0)));
  return { ...row, lower, upper: found.upper && upper, simulationLower: found.lower, simulationUpper: found.upper };
}
