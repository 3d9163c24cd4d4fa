import type { Measure } from "../analysis/measures/measure.js";
import { type Partition, partitionOf } from "../experiment/blocks.js";
import type { Plans } from "../experiment/plans.js";
import { Tally } from "../experiment/tally.js";
import { InputError } from "../kernel/input-error.js";
import type { Scenario } from "../scenario/schema.js";

// How large a cell's sums and rows will be. All of it is known before any work, so what is too large is refused then.

/** The numbers in 1 GB. */
export const MOST_SUMS = 1.25e8;
/** A replicate with this many values is worth a job of its own. */
const MANY_VALUES = 1e5;

export function gigabytes(numbers: number): string {
  return `${(8e-9 * numbers).toFixed(1)} GB`;
}

function tallyOf(scenario: Scenario, plans: Plans): Tally {
  return new Tally(plans.plan(scenario), plans.registry);
}

function countShown(measure: Pick<Measure, "quantities"> | undefined): number {
  return measure?.quantities().reduce((count, { hidden }) => count + +!hidden, 0) ?? 0;
}

/** How many values of its own a replicate has. */
export function countValues({ measures }: Tally, { rounds }: Scenario): number {
  return rounds * measures.reduce((count, measure) => count + countShown(measure), 0);
}

/** How many rows a cell's summary has, but for the few conclusions that a measure may add. */
export function countRows(scenario: Scenario, plans: Plans): number {
  const tally = tallyOf(scenario, plans);
  return tally.measures.reduce((count, { history }) => count + countShown(history), countValues(tally, scenario));
}

/** How many sums are kept of a cell. */
export function countSums(scenario: Scenario, plans: Plans): number {
  return tallyOf(scenario, plans).sums.length * scenario.rounds * partitionOf(plans.plan(scenario)).blocks;
}

export function checkSums(scenario: Scenario, plans: Plans): void {
  const total = countSums(scenario, plans);
  if (total <= MOST_SUMS) return;
  const cause = `with these agents and measures it takes ${gigabytes(total)} of sums; the limit is 1 GB`;
  throw new InputError(`${cause}. Ask for fewer measures, rounds or agents`, ["rounds"]);
}

/**
 * Whether each replicate is a job, so that no job returns the values of many large ones. Every job returns sums too, so
 * it does not pay where those far outnumber the values.
 */
export function goesSingly(values: number, sums: number, { units, blocks }: Partition): boolean {
  return units > blocks && values >= MANY_VALUES && sums <= 4 * values;
}

/** For a run that wants its replicates' own values: refuses it if one job would return too many. */
export function checkValues(scenario: Scenario, plans: Plans): void {
  const partition = partitionOf(plans.plan(scenario));
  if (partition.unit === "task") return;
  const tally = tallyOf(scenario, plans);
  const values = countValues(tally, scenario);
  const total = values * Math.ceil(partition.units / partition.blocks);
  if (total <= MOST_SUMS || goesSingly(values, tally.sums.length * scenario.rounds, partition)) return;
  const cause = `the replicates' own values take ${gigabytes(total)} for one job; the limit is 1 GB`;
  throw new InputError(`${cause}. Ask for fewer replicates with more tasks each, or fewer measures`, ["replicates"]);
}
