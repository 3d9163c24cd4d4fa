import type { Experiment, Hypothesis } from "../../experiment/studies.js";
import { type MeanEstimate, meanOverStudies } from "../../inference/power/curve.js";
import { powerAt, studyCount, type Tally } from "../../inference/power/tally.js";
import type { Cell } from "../../scenario/design.js";
import { wilson } from "../../stats/interval.js";
import type { Session } from "../session.js";
import { designFactors, experimentOf, hypothesesOf, settingsOf } from "./experiment.js";
import { armLevels, contrastFactors } from "./factors.js";

/** A world in which one hypothesis's contrast is at its boundary, or why there is none. */
export type NullWorld =
  | { readonly kind: "declared" | "automatic"; readonly experiment: Experiment }
  | { readonly kind: "none"; readonly reason: string };

export interface FalsePositives {
  hypothesis: string;
  world: NullWorld["kind"];
  /** The contrast in that world, with its error, and the value at which the hypothesis just fails. */
  effect: number | null;
  se: number | null;
  boundary: number;
  /** Whether the contrast is at the boundary, within its error. If not, there is no rate. */
  verified: boolean;
  size: number;
  rate: number | null;
  lower: number | null;
  upper: number | null;
  simulations: number;
  reason: string | null;
}

/** One for each hypothesis. Throws if a declared one is not a valid scenario. */
export function nullWorlds(
  { design, plans }: Pick<Session, "design" | "plans">,
  cell: Cell,
  experiment: Experiment,
): NullWorld[] {
  const factors = designFactors(cell.scenario, plans);
  return hypothesesOf(settingsOf(cell.scenario)).map(({ given, at }, k): NullWorld => {
    const alone = (world: Experiment): Experiment => ({ ...world, hypotheses: [world.hypotheses[k]] });
    if (given.null) {
      const world = design.cellUnder(cell.index, ...cell.layers, { at: [...at, "null"], overrides: given.null });
      return { kind: "declared", experiment: alone(experimentOf(world, plans)) };
    }
    // Levels that share their answers would become the same data, which no test can get wrong.
    const idle = contrastFactors(factors, given).find((factor) => factors[factor].shares !== "answers");
    if (idle === undefined || experiment.hypotheses[k].rule !== "difference") {
      return { kind: "none", reason: "no null world is declared, and none follows from the design" };
    }
    const levels = armLevels(factors);
    const arms = experiment.arms.map((arm, position) => {
      const first = levels[position].with(idle, 0).join();
      return { ...arm, scenario: experiment.arms[levels.findIndex((other) => other.join() === first)].scenario };
    });
    return { kind: "automatic", experiment: alone({ ...experiment, arms }) };
  });
}

export function falsePositives(
  hypothesis: Hypothesis,
  world: NullWorld,
  tally: Tally | undefined,
  size: number,
): FalsePositives {
  const base = {
    hypothesis: hypothesis.name,
    world: world.kind,
    boundary: hypothesis.direction === "less" ? 0 - hypothesis.margin : hypothesis.margin,
    size,
    verified: false,
  };
  const none = { rate: null, lower: null, upper: null };
  if (world.kind === "none" || !tally) {
    return {
      ...base,
      effect: null,
      se: null,
      ...none,
      simulations: 0,
      reason: world.kind === "none" ? world.reason : null,
    };
  }
  const effect = meanOverStudies(tally, ({ effects }) => effects[0]);
  const found = { ...base, effect: effect.estimate, se: effect.se, simulations: studyCount(tally) };
  if (world.kind === "declared" && !atBoundary(effect, hypothesis)) {
    return {
      ...found,
      ...none,
      reason: `the declared null world has a contrast of ${effect.estimate.toPrecision(3)}, not ${base.boundary}`,
    };
  }
  const rate = powerAt(tally, tally.sizes.indexOf(size));
  return { ...found, verified: true, rate, ...wilson(rate, found.simulations), reason: null };
}

/** A margin can only be met roughly by hand, so a twentieth of it is allowed beside the error. */
function atBoundary({ estimate, se }: MeanEstimate, { margin, direction }: Hypothesis): boolean {
  const reach = { either: Math.abs(estimate), greater: estimate, less: -estimate }[direction];
  return Math.abs(reach - margin) <= 4 * se + margin / 20 + 1e-12;
}
