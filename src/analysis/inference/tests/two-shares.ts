import { type Interval, wilson } from "../../../stats/interval.js";
import { normalCdf } from "../../../stats/normal.js";
import { average } from "../../../stats/sums.js";
import { signTest } from "../../../stats/tails.js";
import { dot } from "../../../stats/vectors.js";
import {
  type Analysis,
  CONTROL,
  requirePaired,
  requireTwoShares,
  type Test,
  type TestResult,
  TREATMENT,
} from "./test.js";

class DiscordantPairs implements Analysis {
  /** The tasks on which treatment did worse than control, the same, and better. */
  private readonly counts = [0, 0, 0];

  add(row: Float64Array): void {
    this.counts[1 + row[TREATMENT] - row[CONTROL]]++;
  }

  result(): TestResult {
    const [worse, same, better] = this.counts;
    return { estimate: (better - worse) / (worse + same + better), p: signTest(better, worse) };
  }
}

/** McNemar's exact test: twice the smaller binomial tail of the tasks on which the arms differ. */
export const mcnemar: Test = {
  kind: "test",
  name: "mcnemar",
  description: "McNemar's exact test, for arms that share their items",
  compile(_params, design) {
    requireTwoShares("mcnemar", design);
    requirePaired("mcnemar", design);
    return () => new DiscordantPairs();
  },
};

/** How far the second arm's share lies above the first's, in standard errors under a common share. */
export function pooledZ(first: number, firstSize: number, second: number, secondSize: number): number {
  const pooled = (first + second) / (firstSize + secondSize);
  const difference = second / secondSize - first / firstSize;
  return difference === 0 ? 0 : difference / Math.sqrt(pooled * (1 - pooled) * (1 / firstSize + 1 / secondSize));
}

/** The pooled z test. Real arms may differ in size, and a row then holds NaN for the arm that has run out. */
class TwoProportions implements Analysis {
  private readonly sizes = [0, 0];
  private readonly successes = [0, 0];

  add(row: Float64Array): void {
    for (let arm = 0; arm < 2; arm++) {
      if (Number.isNaN(row[arm])) continue;
      this.sizes[arm]++;
      this.successes[arm] += row[arm];
    }
  }

  result(): TestResult {
    const { sizes, successes } = this;
    const estimate = successes[TREATMENT] / sizes[TREATMENT] - successes[CONTROL] / sizes[CONTROL];
    const z = pooledZ(successes[CONTROL], sizes[CONTROL], successes[TREATMENT], sizes[TREATMENT]);
    return { estimate, p: estimate === 0 ? 1 : 2 * normalCdf(-Math.abs(z)) };
  }
}

export const proportions: Test = {
  kind: "test",
  name: "proportions",
  description: "The pooled z test, without continuity correction",
  takesGaps: true,
  compile(_params, design) {
    requireTwoShares("proportions", design);
    return () => new TwoProportions();
  },
};

/** Newcombe's interval for treatment's share less control's, built from Wilson's. It does not collapse at 0 or 1. */
export function newcombe(
  control: readonly number[],
  treatment: readonly number[],
  paired: boolean,
): Interval & { se: number } {
  const [a, b] = [treatment, control].map((outcomes) => {
    const share = average(outcomes);
    const { lower, upper } = wilson(share, outcomes.length);
    return { share, below: share - lower, above: upper - share, sd: Math.sqrt(share * (1 - share)) };
  });
  const size = control.length;
  const covariance = paired ? dot(control, treatment) / size - a.share * b.share : 0;
  const corrected = covariance > 0 ? Math.max(0, covariance - 0.5 / size) : covariance;
  const correlation = a.sd * b.sd > 0 ? corrected / (a.sd * b.sd) : 0;
  const reach = (x: number, y: number): number => Math.sqrt(x * x - 2 * correlation * x * y + y * y);
  return {
    se: Math.sqrt(Math.max(0, a.sd ** 2 / treatment.length + (b.sd ** 2 - 2 * covariance) / size)),
    lower: a.share - b.share - reach(a.below, b.above),
    upper: a.share - b.share + reach(a.above, b.below),
  };
}
