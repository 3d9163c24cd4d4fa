import { RunningMean } from "../../../stats/running-mean.js";
import { studentTwoSided } from "../../../stats/tails.js";
import { type Analysis, armsBySample, requirePaired, type Test, type TestResult } from "./test.js";

/**
 * A contrast of means. Arms that meet the same tasks are combined task by task, and independent samples by Welch and
 * Satterthwaite. For two arms that is the paired or Welch's t test.
 */
class MeanContrast implements Analysis {
  private readonly parts: { arms: number[]; running: RunningMean }[];
  /** The magnitude of the outcomes, which is needed to tell real variation from rounding error. */
  private magnitude = 0;

  constructor(
    private readonly weights: readonly number[],
    samples: readonly number[],
  ) {
    const used = [...weights.keys()].filter((arm) => weights[arm] !== 0);
    this.parts = armsBySample(samples, used).map((arms) => ({ arms, running: new RunningMean() }));
  }

  add(row: Float64Array): void {
    for (const { arms, running } of this.parts) {
      let [score, size] = [0, 0];
      for (let k = 0; k < arms.length; k++) {
        score += this.weights[arms[k]] * row[arms[k]];
        size += Math.abs(row[arms[k]]);
      }
      if (Number.isNaN(score)) continue;
      running.add(score);
      this.magnitude += size;
    }
  }

  result(): TestResult | null {
    const count = Math.min(...this.parts.map(({ running }) => running.count));
    let [estimate, variance, squares] = [0, 0, 0];
    for (const { running } of this.parts) {
      estimate += running.mean;
      variance += running.squaredError;
      squares += running.squaredError ** 2 / (running.count - 1);
    }
    if (count < 2 || !Number.isFinite(estimate)) return null;
    const [se, degrees] = [Math.sqrt(variance), variance ** 2 / squares];
    const rounding = (1e-12 * this.magnitude) / count;
    if (se > rounding) return { estimate, se, degrees, p: studentTwoSided(estimate / se, degrees) };
    // Arms that are equal throughout show no difference. A constant gap has no t statistic.
    return Math.abs(estimate) <= rounding ? { estimate: 0, p: 1 } : null;
  }
}

export const t: Test = {
  kind: "test",
  name: "t",
  description: "The t test that fits the design",
  takesGaps: true,
  compile:
    (_, { weights, samples }) =>
    () =>
      new MeanContrast(weights, samples),
};

export const pairedT: Test = {
  kind: "test",
  name: "paired-t",
  description: "The paired t test",
  takesGaps: true,
  compile(params, design) {
    requirePaired("paired-t", design);
    return t.compile(params, design);
  },
};

export const welchT: Test = {
  kind: "test",
  name: "welch-t",
  description: "Welch's t test",
  takesGaps: true,
  compile: (params, design) => t.compile(params, { ...design, samples: [...design.samples.keys()] }),
};

/** With one coefficient per arm, CR2 errors and their degrees of freedom are those of the t test. */
export const clusterRobust: Test = {
  kind: "test",
  name: "cluster-robust",
  description: "Linear regression with errors clustered by task",
  compile: t.compile,
};

/** These two are the t test, held against a margin by the rule of the same name. */
export const marginTests: Test[] = [
  { ...t, name: "equivalence", description: "Two one-sided t tests against a margin" },
  { ...t, name: "minimum-effect", description: "A t test that the effect exceeds a margin" },
];
