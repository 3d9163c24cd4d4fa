import type { Pool } from "../analysis/inference/power/pool.js";
import { addStudy, emptyTally, type PlannedTest, type StudyCounts } from "../analysis/inference/power/tally.js";
import type { Conclusion } from "../analysis/inference/tests/conclusion.js";
import type { StudyDesign, Test } from "../analysis/inference/tests/test.js";
import { type Plan, taskEffort } from "../engine/plan.js";
import type { StudyArm } from "./arm-player.js";
import type { OutcomeChoice } from "./outcome-choice.js";
import type { Plans } from "./plans.js";
import { playedRows, pooledRows } from "./study-rows.js";

/** One planned test, and what it must conclude. */
export interface Hypothesis extends Conclusion {
  readonly name: string;
  readonly outcome: OutcomeChoice;
  readonly test: string;
  readonly testParams: Record<string, unknown>;
  readonly design: StudyDesign;
  /** The contrast that it is to have, if one is declared. */
  readonly effect?: number;
}

/** An experiment and its planned analysis, as plain data. It succeeds if every hypothesis does. */
export interface Experiment {
  readonly arms: readonly StudyArm[];
  readonly hypotheses: readonly Hypothesis[];
  readonly unit: "tasks" | "replicates";
  readonly alpha: number;
  readonly holm: boolean;
  /** Per arm: its size as a share of the largest arm's, if they differ. */
  readonly allocation?: readonly number[];
  /** Whether one pool of simulated rows may stand in for fresh studies. */
  readonly mayPool?: boolean;
  /** Set if its one contrast is 0 by construction, so that any in a pool is luck. */
  readonly isBalanced?: boolean;
  /** If set, rows are drawn from it, and the arms are not played. */
  readonly pool?: Pool;
}

export interface StudiesJob {
  readonly experiment: Experiment;
  readonly first: number;
  readonly end: number;
  readonly sizes: readonly number[];
}

/** `taskEffort` of one arm's row, with the drawing of its opening state. */
export function rowEffort(plan: Plan, unit: Experiment["unit"]): number {
  const { scenario, agents, network, variesByReplicate } = plan;
  const opening = variesByReplicate ? 40 * (agents.count + network.edges) : 0;
  return opening + taskEffort(plan) * (unit === "tasks" ? 1 : scenario.rounds * scenario.tasks.count);
}

export function simulateStudies({ experiment, first, end, sizes }: StudiesJob, plans: Plans): StudyCounts {
  const { hypotheses, alpha, holm, allocation, pool } = experiment;
  const extensions = hypotheses.map(({ test }) => plans.registry.get<Test>("test", test));
  const tests = hypotheses.map(({ rule, direction, margin, testParams, design }, k): PlannedTest => {
    const { scale, readsTwins, takesGaps } = extensions[k];
    const start = extensions[k].compile(testParams, design);
    return {
      rule,
      direction,
      margin,
      weights: design.weights,
      samples: takesGaps ? design.samples : design.samples.map(() => 0),
      ownScale: Boolean(scale || readsTwins),
      start,
    };
  });
  const source = pool ? pooledRows(experiment, pool) : playedRows(experiment, plans);
  const tally = emptyTally(sizes, tests.length);
  for (let study = first; study < end; study++) {
    source.open(study);
    addStudy(tally, { tests, alpha, holm, allocation }, source.draw);
  }
  return tally;
}
