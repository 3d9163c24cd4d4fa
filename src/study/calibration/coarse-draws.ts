import { logistic, logit } from "../../stats/normal.js";
import { RunningMean } from "../../stats/running-mean.js";
import type { World } from "./fit.js";
import { asAccuracy, rounded } from "./members.js";

/** In standard deviations of the draws. Rounding to it widens them by 1%. */
const STEP = 0.5;

function stepFor(values: readonly number[]): number {
  const mean = new RunningMean();
  for (const value of values) mean.add(value);
  return STEP * Math.sqrt(mean.squaredError * mean.count);
}

const snapped = (value: number, step: number): number => (step > 0 ? Math.round(value / step) * step : value);

/**
 * The engine solves a signal strength for each new accuracy and difficulty spread, and draws by domain hold thousands.
 * Rounded well within their own spread, they repeat, and each is solved once.
 */
export function coarseDraws(draws: readonly World[]): readonly World[] {
  if (draws.length < 10 || !draws[0].domains) return draws;
  const cells = draws.map(({ members }) => members.flatMap(({ byDomain = [] }) => byDomain.map(logit)));
  const steps = cells[0].map((_, cell) => stepFor(cells.map((draw) => draw[cell]))).filter((step) => step > 0);
  const step = steps.sort((a, b) => a - b)[0] ?? 0;
  const spreadStep = stepFor(draws.map(({ difficultySd }) => difficultySd));
  return draws.map((world) => ({
    ...world,
    difficultySd: Math.min(rounded(snapped(world.difficultySd, spreadStep)), 3),
    members: world.members.map((member) => ({
      ...member,
      byDomain: member.byDomain?.map((accuracy) => asAccuracy(logistic(snapped(logit(accuracy), step)))),
    })),
  }));
}
