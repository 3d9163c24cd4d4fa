import type { Plans } from "../experiment/plans.js";
import { estimateHalfLife, type HalfLife } from "../inference/half-life.js";
import { InputError } from "../kernel/input-error.js";
import { uniformStream } from "../kernel/stream.js";
import { lastGate } from "../measures/dynamics/counts.js";
import { countsThrough } from "../measures/transmission.js";
import { STAGES, type Stage } from "../records/task-record.js";
import type { Scenario } from "../scenario/schema.js";
import { checkSums, type SimulatedCell } from "./cells.js";

export interface HalfLifeRow extends HalfLife {
  cell: Record<string, unknown>;
  /** The last gate that the scenario declares. */
  stage: Stage;
}

export function withTransmission(scenario: Scenario): Scenario {
  return { ...scenario, measures: [...(scenario.measures ?? []), "transmission"] };
}

export function checkHalfLife(scenario: Scenario, plans: Plans): void {
  if (scenario.rounds < 2) throw new InputError("a half-life takes 2 or more rounds", ["rounds"]);
  if (scenario.replicates < 2) throw new InputError("a half-life takes 2 or more replicates", ["replicates"]);
  if (plans.plan(scenario).slots.count === 0) {
    throw new InputError("a half-life takes claims, so must be at least 1", ["evidence", "readings"]);
  }
  checkSums(withTransmission(scenario), plans);
}

export function halfLifeOf({ cell, plan, tally, blocks }: SimulatedCell): HalfLifeRow {
  const { rounds, seed } = plan.scenario;
  const stage = lastGate(plan.layout);
  const stages = STAGES.indexOf(stage) + 1;
  const counts = blocks.map((block) =>
    Array.from({ length: rounds }, (_, round) =>
      countsThrough(tally.sumsOf(tally.groups.indexOf("transmission"), block, round), stages),
    ),
  );
  return { cell: cell.values, stage, ...estimateHalfLife(counts, uniformStream(seed, "half-life")) };
}
