import { resampleWeights } from "../analysis/inference/bootstrap.js";
import { uniformStream } from "../kernel/stream.js";
import { type Interval, studentQuantile, wilson } from "../stats/interval.js";
import { sumOf } from "../stats/sums.js";
import { dot } from "../stats/vectors.js";
import { type Design, isWithin, PROTOCOLS, ROUNDING } from "./design.js";
import type { Finalist } from "./held-out.js";

const RESAMPLES = 500;

export interface Judged extends Interval {
  readonly design: Design;
  readonly cost: number;
  readonly estimate: number;
  readonly se: number;
  /** Whether it is the one to choose at its own cost. */
  readonly frontier: boolean;
}

/**
 * By how many standard errors a design must lead a cheaper one to be preferred. On a small pilot the best guess is worth
 * following. With many items caution loses next to nothing, and keeps a costlier design from winning by luck.
 */
function cautionFor(items: number): number {
  return 0.75 * Math.max(0, Math.log10(items / 100));
}

/** Chooses among finalists by their held-out accuracy, and takes the luck of that choice out of the estimates. */
export class Judgement {
  /** Cheapest first. */
  readonly rows: Judged[];
  private readonly finalists: Finalist[];
  private readonly means: number[];
  /** By finalist and group: terms whose squares add up to the variance of its mean. */
  private readonly errors: Float64Array[];
  /** By pair of finalists: the standard error of their difference. */
  private readonly spreads: number[][];
  private readonly handicaps: number[];
  private readonly caution: number;
  private readonly degrees: number;

  constructor(unordered: readonly Finalist[]) {
    const rank = ({ design }: Finalist): number => PROTOCOLS.indexOf(design.protocol);
    const same = (a: Finalist, b: Finalist): boolean => isWithin(a.cost, b.cost) && isWithin(b.cost, a.cost);
    const finalists = unordered.toSorted((a, b) => (same(a, b) ? rank(a) - rank(b) : a.cost - b.cost));
    const groups = finalists[0].shown.length;
    const counts = finalists.map(({ shown }) => sumOf(shown));
    const items = Math.max(...counts);
    this.finalists = finalists;
    this.degrees = groups - 1;
    this.caution = cautionFor(items);
    this.means = finalists.map(({ right }, k) => sumOf(right) / counts[k]);
    this.errors = finalists.map(({ right, shown }, k) =>
      right.map((own, group) => ((own - this.means[k] * shown[group]) / counts[k]) * Math.sqrt(groups / this.degrees)),
    );
    this.spreads = this.errors.map((one) =>
      this.errors.map((other) => Math.sqrt(sumOf(one.map((term, group) => (term - other[group]) ** 2)))),
    );
    // A worker who met few of the items is held to the lower end of its interval.
    this.handicaps = this.means.map((mean, k) => (1 - counts[k] / items) * (mean - wilson(mean, counts[k]).lower));

    const picks = this.picks(this.means);
    const estimates = this.withoutLuck(picks);
    this.rows = finalists.map(({ design, cost }, k) => {
      const estimate = estimates[k];
      const se = Math.sqrt(dot(this.errors[k], this.errors[k]));
      const trials = se > 1e-9 ? (this.means[k] * (1 - this.means[k])) / se ** 2 : Math.min(groups, counts[k]);
      // A shrunk worker with a near-perfect record would seem surer than its few items allow.
      const bounds = wilson(
        estimate,
        counts[k] < items ? Math.min(trials, counts[k]) : trials,
        studentQuantile(0.975, this.degrees),
      );
      return { design, cost, estimate, se, ...bounds, frontier: picks[k] === k };
    });
  }

  /** Whether the items cannot tell two designs apart, at 5% over all the comparisons with one of them. */
  areClose(one: Design, other: Design): boolean {
    const [a, b] = [one, other].map((design) => this.rows.findIndex((row) => row.design === design));
    const critical = studentQuantile(1 - 0.025 / Math.max(1, this.rows.length - 1), this.degrees);
    return Math.abs(this.means[a] - this.means[b]) <= critical * this.spreads[a][b] + ROUNDING;
  }

  /** By finalist: the one to choose among it and those before it. */
  private picks(means: readonly number[]): number[] {
    let best = 0;
    return means.map((mean, k) => {
      const lead = mean - this.handicaps[k] - (means[best] - this.handicaps[best]);
      if (Number.isNaN(means[best]) || lead > this.caution * this.spreads[k][best] + ROUNDING) best = k;
      return best;
    });
  }

  /**
   * The choice is made again on each resample, and judged on the groups that the resample left out (Tsamardinos,
   * Greasidou and Borboudakis 2018). No design is then said to beat the one that is chosen at its cost or above.
   */
  private withoutLuck(picks: readonly number[]): number[] {
    const { finalists, means } = this;
    const uniform = uniformStream(0, "choice resamples");
    const meansUnder = (weights: Float64Array): number[] =>
      finalists.map(({ right, shown }) => dot(weights, right) / dot(weights, shown));
    const shortfalls = means.map(() => 0);
    for (let resample = 0; resample < RESAMPLES; resample++) {
      const weights = resampleWeights(this.degrees + 1, uniform);
      const outside = meansUnder(weights.map((times) => Number(times === 0)));
      for (const [k, pick] of this.picks(meansUnder(weights)).entries())
        shortfalls[k] += (outside[picks[k]] - outside[pick] || 0) / RESAMPLES;
    }
    const estimates = [...means];
    let ceiling = 1;
    for (let k = means.length - 1; k >= 0; k--) {
      // A choice stands until the next one, and so has beaten every finalist before that.
      if (picks[k] !== picks[k + 1]) ceiling = Math.min(ceiling, means[picks[k]] - Math.max(0, shortfalls[k]));
      estimates[k] = Math.min(means[k], ceiling);
    }
    return estimates;
  }
}
