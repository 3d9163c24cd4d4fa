import { meanOverStudies } from "../../analysis/inference/power/curve.js";
import type { RequiredSize } from "../../analysis/inference/power/required-size.js";
import { SMALLEST_SIZE } from "../../analysis/inference/power/size-grid.js";
import { powerAt, type StudyCounts, studyCount, topOf } from "../../analysis/inference/power/tally.js";
import type { Experiment } from "../../experiment/studies.js";
import type { CostUnit } from "../../report/cost-unit.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import type { Scenario } from "../../scenario/schema.js";
import { clamp } from "../../stats/clamp.js";
import { wilson } from "../../stats/interval.js";
import type { Obstacle } from "./obstacles.js";
import { FIRST_STUDY, MAX_SIZE, SIMULATIONS, type StudyRunner } from "./runner.js";
import { simulateAll } from "./simulate.js";

export const FEWEST_STUDIES = 200;
/** The length of the eight studies that find what a row costs. */
const TRIAL_SIZE = { tasks: 64, replicates: 2 };
/** At this multiple of the size for a power of 0.8, a z test's power is 0.99999. */
const AMPLE = 5;

export interface Affordable {
  budget: number;
  /** Whether the budget buys the required size. Null if it buys more than the sizes tried, and those fall short. */
  affordable: boolean | null;
  /** The largest size whose expected cost is within the budget. Null if the study costs nothing. */
  affordableSize: number | null;
  affordablePower: number | null;
  affordablePowerLower: number | null;
  affordablePowerUpper: number | null;
  /** The size at which that power was measured: `affordableSize`, unless that is needlessly large. */
  affordablePowerAt: number | null;
  /** Why there is no power, or why it is for a smaller size. */
  budgetReason: string | null;
}

/** The mean cost of one row in every arm. */
export function rowCost(tally: StudyCounts): number {
  return meanOverStudies(tally, (study) => study.cost).estimate;
}

/** Whether a `price` or a `cost`, such as that of an escalation, is anywhere other than one call. */
function setsPrice(node: unknown): boolean {
  if (typeof node !== "object" || node === null) return false;
  return Object.entries(node).some(([key, value]) =>
    typeof value === "number" ? (key === "price" || (key === "cost" && value > 0)) && value !== 1 : setsPrice(value),
  );
}

/** Costs count calls unless some arm sets a price of its own, or can ask a human. A feature's `cost` is an attacker's, and not the study's. */
export function costUnitOf({ arms }: Experiment): CostUnit {
  const countsCalls = ({ costs, features: _features, power: _power, sweep: _sweep, ...rest }: Scenario): boolean =>
    costs.message === 0 &&
    !rest.escalation &&
    [costs.answer, costs.review, costs.query].every((price) => price === 1) &&
    !setsPrice(rest);
  return arms.every(({ scenario }) => countsCalls(scenario)) ? "calls" : "prices";
}

export async function trialCost(runner: StudyRunner, experiment: Experiment): Promise<number> {
  const sizes = [TRIAL_SIZE[experiment.unit]];
  const [tally] = await simulateAll(runner, [{ experiment, first: FIRST_STUDY.budget - 8, count: 8, sizes }]);
  return rowCost(tally);
}

/** The rows that a budget buys. The small factor keeps rounding error from losing the last one. */
export function sizeBought(budget: number, costPerRow: number): number {
  return Math.floor((budget / costPerRow) * (1 + 1e-12));
}

/** Undefined without a budget. `tally` holds the studies behind the curve, which are used if they were read there. */
export async function whatBudgetBuys(
  runner: StudyRunner,
  experiment: Experiment,
  { budget, maxSize = MAX_SIZE[experiment.unit], simulations = SIMULATIONS }: PowerSettings,
  tally: StudyCounts,
  required: RequiredSize,
  obstacle?: Obstacle,
): Promise<Affordable | undefined> {
  if (budget === undefined) return undefined;
  const bought = sizeBought(budget, rowCost(tally));
  const top = topOf(tally);
  const affordable =
    required.size !== null ? required.size <= bought : bought < required.lower || bought <= top ? false : null;
  const base = { budget, affordable, affordableSize: bought < Infinity ? bought : null };
  const withoutPower = (budgetReason: string): Affordable => ({
    ...base,
    ...{ affordablePower: null, affordablePowerLower: null, affordablePowerUpper: null, affordablePowerAt: null },
    budgetReason,
  });
  if (obstacle?.kind === "effect") return { ...withoutPower("no budget is enough"), affordable: false };
  if (obstacle) return { ...withoutPower("the budget's power is not given for that test either"), affordable: null };
  if (bought === Infinity) return withoutPower("the study costs nothing, so the budget sets no limit");
  if (bought < SMALLEST_SIZE)
    return withoutPower(`the budget does not buy ${SMALLEST_SIZE} ${experiment.unit} per arm, the smallest study`);
  const at = Math.min(bought, Math.max(top, Math.min(maxSize, AMPLE * (required.size ?? top))));
  // Fewer studies are run if they are longer than the curve's, so that they add only a quarter to the work.
  const worth = Math.ceil(studyCount(tally) * (at > top ? top / at / 4 : 1));
  const count = clamp(worth, FEWEST_STUDIES, simulations);
  const [read] = tally.sizes.includes(at)
    ? [tally]
    : await simulateAll(runner, [{ experiment, first: FIRST_STUDY.budget, count, sizes: [at] }]);
  const power = powerAt(read, read.sizes.indexOf(at));
  const { lower, upper } = wilson(power, studyCount(read));
  return {
    ...base,
    affordablePower: power,
    affordablePowerLower: lower,
    affordablePowerUpper: at < bought ? 1 : upper,
    affordablePowerAt: at,
    budgetReason:
      at < bought
        ? `the budget's power is that of ${at} ${experiment.unit} per arm; the ${bought} that it buys were not simulated`
        : null,
  };
}
