import { armLevels, contrastFactors } from "../../analysis/inference/contrasts.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Cell } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Setup } from "../../session/setup.js";
import { boundaryOf } from "./claim.js";
import { designFactors, experimentOf, hypothesesOf, settingsOf } from "./experiment.js";
import { withEffects } from "./moments.js";

/** A world in which one hypothesis's contrast is at its boundary. Its experiment tests that hypothesis alone. */
export interface NullWorld {
  readonly kind: "declared" | "automatic" | "exchanged" | "shifted";
  readonly experiment: Experiment;
}

/**
 * For each hypothesis, its null worlds in the order in which they are tried: a later one is simulated only if those
 * before it give no evidence. There may be none. Throws if a declared one is not a valid scenario.
 */
export function nullWorlds({ design, plans }: Setup, cell: Cell, experiment: Experiment): NullWorld[][] {
  const factors = designFactors(cell.scenario, plans);
  const levels = armLevels(factors);
  const scenarioAt = (arm: number, factor: number, level: number): Scenario => {
    const wanted = levels[arm].with(factor, level).join();
    return experiment.arms[levels.findIndex((other) => other.join() === wanted)].scenario;
  };

  return hypothesesOf(settingsOf(cell.scenario)).map(({ given, at }, k) => {
    const worlds: NullWorld[] = [];
    const add = (kind: NullWorld["kind"], world: Experiment): void => {
      const { pool, arms } = world;
      const rows = pool?.rows.map((row) => row.slice(k * arms.length, (k + 1) * arms.length)) ?? [];
      worlds.push({
        kind,
        experiment: { ...world, hypotheses: [world.hypotheses[k]], pool: pool && { ...pool, rows } },
      });
    };
    if (given.null) {
      const world = design.cellUnder(cell.index, ...cell.layers, { at: [...at, "null"], overrides: given.null });
      add("declared", experimentOf(world, plans));
    }
    const moved = movedToBoundary(experiment, k, plans);
    if (moved) add("shifted", moved);
    const crossed = experiment.hypotheses[k].rule === "difference" ? contrastFactors(factors, given) : [];
    if (crossed.length === 0) return worlds;

    // Levels that share their answers would become the same data, which no test can get wrong.
    const idle = crossed.find((factor) => factors[factor].shares !== "answers");
    if (idle !== undefined) {
      const arms = experiment.arms.map((arm, position) => ({ ...arm, scenario: scenarioAt(position, idle, 0) }));
      add("automatic", { ...experiment, arms, pool: undefined, isBalanced: true });
    }
    // When a coin decides on each row which of two levels an arm gets, the arms still disagree but neither is ahead.
    const tossed = idle ?? crossed[0];
    const last = factors[tossed].levels.length - 1;
    const arms = experiment.arms.map((arm, position) => ({
      ...arm,
      exchangedFor: scenarioAt(position, tossed, last - levels[position][tossed]),
    }));
    add("exchanged", { ...experiment, arms, pool: undefined, isBalanced: true });
    return worlds;
  });
}

/** A pool's own null world: its rows, with one contrast moved to where its hypothesis just fails. */
function movedToBoundary(experiment: Experiment, k: number, { registry }: Plans): Experiment | undefined {
  const { pool, hypotheses } = experiment;
  const { test } = hypotheses[k];
  // A boundary on a test's own scale is not one of the arms' means.
  if (!pool || registry.get<Test>("test", test).scale) return undefined;
  const boundaries = hypotheses.map((hypothesis, own) => (own === k ? boundaryOf(hypothesis) : undefined));
  const moved = withEffects(pool, experiment, boundaries);
  return moved && { ...experiment, pool: moved };
}
