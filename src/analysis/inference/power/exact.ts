import { clamp } from "../../../stats/clamp.js";
import { normalQuantile } from "../../../stats/normal.js";
import { binomialChances } from "../../../stats/tails.js";
import { CONTROL, TREATMENT } from "../tests/test.js";
import { pooledZ } from "../tests/two-shares.js";
import { meanIn, type Pool } from "./pool.js";
import { armSize } from "./tally.js";

/** The chance of a significant result on one side, and the sum of |estimate| over such results, weighted by their chances. */
interface Tail {
  chance: number;
  magnitude: number;
}

/** By size: the significant results with the treatment behind, and with it ahead. */
type ExactPower = (size: number) => [below: Tail, above: Tail];

export type Exact = (pool: Pool, alpha: number, allocation?: readonly number[]) => ExactPower;

/** No chance is quite 0 or 1, so that odds stay finite. */
const EDGE = 1e-12;

/** P(X ≤ count) for a binomial X, kept up to date as the trials and the count rise by one. */
class RunningTail {
  private trials = 0;
  private atCount = 1;
  count = 0;
  chance = 1;

  constructor(private readonly share: number) {}

  addTrial(): void {
    this.chance -= this.share * this.atCount;
    this.trials++;
    this.atCount *= (this.trials / (this.trials - this.count)) * (1 - this.share);
  }

  /** What `raise` would add to the chance. */
  next(): number {
    return (this.atCount * (this.trials - this.count) * this.share) / ((this.count + 1) * (1 - this.share));
  }

  raise(): void {
    this.atCount = this.next();
    this.chance += this.atCount;
    this.count++;
  }

  /** With the magnitude taken as the others' lead over X. */
  tail(): Tail {
    const { trials, share, count, atCount } = this;
    const chance = Math.max(0, this.chance);
    return {
      chance,
      magnitude: Math.max(0, trials * (1 - 2 * share) * chance + 2 * (trials - count) * share * atCount),
    };
  }
}

/** Given how many tasks the arms differ on, McNemar's test is a sign test. */
function mcnemar(pool: Pool, alpha: number): ExactPower {
  const [better, worse] = [1, -1].map((sign) => meanIn(pool, (row) => Number(row[TREATMENT] - row[CONTROL] === sign)));
  const share = clamp(better / (better + worse) || 0, EDGE, 1 - EDGE);
  const running = [share, 1 - share, 0.5].map((own) => new RunningTail(own));
  const [fewBetter, fewWorse, underNull] = running;
  const given: [Tail[], Tail[]] = [[], []];
  const none = { chance: 0, magnitude: 0 };
  return (size) => {
    const { first, chances } = binomialChances(size, better + worse);
    while (given[0].length < first + chances.length) {
      while (2 * (underNull.chance + underNull.next()) <= alpha) for (const own of running) own.raise();
      const rejects = 2 * underNull.chance <= alpha;
      given[0].push(rejects ? fewBetter.tail() : none);
      given[1].push(rejects ? fewWorse.tail() : none);
      for (const own of running) own.addTrial();
    }
    return [averaged(given[0], first, chances, size), averaged(given[1], first, chances, size)];
  };
}

/** Over the numbers of discordant tasks from `first` on, which have these chances. */
function averaged(tails: readonly Tail[], first: number, chances: Float64Array, size: number): Tail {
  let chance = 0;
  let magnitude = 0;
  for (let k = 0; k < chances.length; k++) {
    chance += chances[k] * tails[first + k].chance;
    magnitude += chances[k] * tails[first + k].magnitude;
  }
  return { chance, magnitude: magnitude / size };
}

/** The tables in which an arm with the share `low` is significantly behind an independent one with the share `high`. */
function behind([low, lowSize]: number[], [high, highSize]: number[], critical: number): Tail {
  const [own, other] = [binomialChances(lowSize, low), binomialChances(highSize, high)];
  const tail = { chance: 0, magnitude: 0 };
  // The fewer successes this arm has, the more of the other's counts are far enough ahead.
  let [reached, chance, sum] = [other.chances.length, 0, 0];
  for (let k = own.chances.length - 1; k >= 0; k--) {
    const successes = own.first + k;
    while (reached > 0 && pooledZ(successes, lowSize, other.first + reached - 1, highSize) >= critical) {
      chance += other.chances[--reached];
      sum += (other.chances[reached] * (other.first + reached)) / highSize;
    }
    tail.chance += own.chances[k] * chance;
    tail.magnitude += own.chances[k] * (sum - (chance * successes) / lowSize);
  }
  return tail;
}

function proportions(pool: Pool, alpha: number, allocation?: readonly number[]): ExactPower {
  const shares = [CONTROL, TREATMENT].map((arm) => meanIn(pool, (row) => row[arm]));
  return twoSharesPower(shares, alpha, allocation);
}

/** The power of the `proportions` test for independent arms with these shares of successes, the control's first. */
export function twoSharesPower(
  shares: readonly number[],
  alpha: number,
  allocation: readonly number[] = [],
): ExactPower {
  const critical = normalQuantile(1 - alpha / 2);
  return (size) => {
    const [control, treatment] = shares.map((share, arm) => [share, armSize(size, allocation[arm])]);
    return [behind(treatment, control, critical), behind(control, treatment, critical)];
  };
}

/** The power of a two-arm test on a pool of 0-or-1 rows, by summing over every table of counts. Undefined for other tests. */
export function exactPowerOf(test: string, paired: boolean): Exact | undefined {
  return test === "mcnemar" ? mcnemar : test === "proportions" && !paired ? proportions : undefined;
}
