import { type Aim, type Feature, meanIn, mergedPools, type Pool, tilted } from "../../analysis/inference/power/pool.js";
import { ControlledMeans, emptyRowSums, mergeRowSums, type RowSums } from "../../analysis/inference/power/row-sums.js";
import type { Plans } from "../../experiment/plans.js";
import { columnsOf, type RowsJob } from "../../experiment/pool-rows.js";
import type { Experiment } from "../../experiment/studies.js";
import { clamp } from "../../stats/clamp.js";
import { normalCdf, normalDensity } from "../../stats/normal.js";
import { criticalOf, leadOf, leadSlope } from "./claim.js";
import { contrastOf, featuresOf, testedShare } from "./moments.js";
import { rowJobs, STUDY } from "./pool-jobs.js";
import { FIRST_STUDY, type OnShare, type StudyRunner } from "./runner.js";

const FEWEST_ROWS = { tasks: 2000, replicates: 200 };
/** The pool has at least this share of the rows that fresh studies would have, so that rare rows turn up in it. */
const LEAST_SHARE = 0.05;
/** Of outcomes that are not 0 or 1, only so many rows are kept. The rest correct their mean and spread. */
const KEPT_ROWS = 10_000;
/** Control variates can remove all the error, but reweighting meets a mean only to about this share of a row's spread. */
const LEAST_ERROR = 1e-5;
/** A variance of no more than this share of the mean square is the rounding error of the sums. */
const ROUNDING = 1e-10;
/** The share by which reweighted rows may miss a contrast's variance. */
const SPREAD_SLACK = 1e-3;

/** What a pool says of one hypothesis's contrast, and of its lead in standard deviations of a row. */
interface Contrast {
  readonly estimate: number;
  readonly se: number;
  readonly variance: number;
  readonly lead: number;
  readonly leadSe: number;
}

/** The aim in standard deviations, so that it is met as closely in any units. None if the rows do not vary in it. */
function standardised(pool: Pool, { of, mean }: Aim): Aim[] {
  const centre = meanIn(pool, of);
  const sd = Math.sqrt(meanIn(pool, (row) => (of(row) - centre) ** 2));
  return sd > 1e-9 * Math.abs(centre) ? [{ of: (row) => (of(row) - mean) / sd, mean: 0 }] : [];
}

/**
 * Simulated rows of one experiment, from which power is worked out in place of playing every study. Rows are added as more
 * precision is asked for.
 */
export class GrowingPool {
  private readonly total: RowSums;
  private kept: Pool | undefined;
  private cost = 0;

  /** Pools with another `offset` have other random numbers. */
  constructor(
    private readonly experiment: Experiment,
    private readonly offset: number,
  ) {
    this.total = emptyRowSums(columnsOf(experiment).count);
  }

  /** Whether some outcome was undefined in some row, which the sums cannot allow for. */
  get hasGaps(): boolean {
    return !this.total.sums.every(Number.isFinite);
  }

  /** Adds rows until the pool gives power at each of `sizes` as precisely as so many fresh studies would. */
  async grow(
    runner: StudyRunner,
    studies: number,
    sizes: readonly number[],
    onShare: (share: number) => void,
  ): Promise<void> {
    const least = Math.max(FEWEST_ROWS[this.experiment.unit], LEAST_SHARE * studies * sizes[sizes.length - 1]);
    await this.growTo(runner, least, () => this.rowsFor(studies, sizes), onShare);
  }

  /** Adds rows, from `least` up to `most`, until the spread of each contrast is known as well as these studies would give a size. */
  async growForSpread(runner: StudyRunner, studies: number, [least, most]: readonly number[]): Promise<void> {
    await this.growTo(
      runner,
      least,
      () => Math.min(most, (this.total.count * studies) / this.spreadWorth()),
      () => {},
    );
  }

  /** Where the effect is declared, a size goes as the variance of a row, and has a relative error of about 1/√studies. */
  spreadWorth(): number {
    const { arms, hypotheses } = this.experiment;
    const controlled = new ControlledMeans(this.total, arms.length);
    const worths = hypotheses.map((_, k) => {
      const square = columnsOf(this.experiment).square(k);
      return (controlled.means[square] / controlled.errorOf([[square, 1]])) ** 2 || 0;
    });
    return Math.min(...worths);
  }

  private async growTo(runner: StudyRunner, least: number, needed: () => number, onShare: OnShare): Promise<void> {
    const { total } = this;
    const wanted = (): number => (total.count === 0 ? least : Math.max(least, needed()));
    const start = total.count;
    while (!this.hasGaps && total.count < wanted()) {
      const goal = wanted();
      // A small pool gives only a rough goal, so it grows at most tenfold before the next look.
      const jobs = this.jobs(clamp(10 * total.count, least, goal), runner.plans);
      for await (const [, part] of runner.map("rows", jobs)) {
        mergeRowSums(total, part.sums);
        this.cost += part.cost;
        if (part.pool) this.kept = mergedPools(this.kept ? [this.kept, part.pool] : [part.pool]);
        onShare(Math.min(1, (total.count - start) / (goal - start)));
      }
    }
  }

  contrasts(): Contrast[] {
    const { arms, hypotheses } = this.experiment;
    const columns = columnsOf(this.experiment);
    const controlled = new ControlledMeans(this.total, arms.length);
    return hypotheses.map((hypothesis, k) => {
      const terms = hypothesis.design.weights.map((weight, arm) => [columns.outcome(k, arm), weight] as const);
      const estimate = terms.reduce((sum, [column, weight]) => sum + weight * controlled.means[column], 0);
      const variance = Math.max(0, controlled.means[columns.square(k)] - estimate ** 2);
      const se = Math.max(controlled.errorOf(terms), LEAST_ERROR * Math.sqrt(variance));
      if (variance < 1e-15 + ROUNDING * estimate ** 2) return { estimate, se, variance: 0, lead: 0, leadSe: 0 };
      // The delta method, through the contrast's mean and its mean square.
      const lead = leadOf(hypothesis, estimate) / Math.sqrt(variance);
      const toward = leadSlope(hypothesis, estimate);
      const byMean = toward / Math.sqrt(variance) + (lead * estimate) / variance;
      const slopes = terms.map(([column, weight]) => [column, weight * byMean] as const);
      return {
        estimate,
        se,
        variance,
        lead,
        leadSe: controlled.errorOf([...slopes, [columns.square(k), -lead / (2 * variance)]]),
      };
    });
  }

  /**
   * The kept rows, reweighted to the means and spreads of all the rows. Their values stay, so that arms which tie on a row
   * still do. Undefined if they cannot stand for the rest, as when the arms differ on none of them.
   */
  pool(): Pool | undefined {
    const { experiment, total } = this;
    const { arms, hypotheses } = experiment;
    const kept = this.kept as Pool;
    const columns = columnsOf(experiment);
    const { means } = new ControlledMeans(total, arms.length);
    const contrasts = this.contrasts();
    const spreadOf = (k: number): Feature => {
      const contrast = contrastOf(experiment, k);
      return (row) => (contrast(row) - contrasts[k].estimate) ** 2;
    };
    const aims = hypotheses.flatMap(({ design }, k): Aim[] => {
      const features = featuresOf(experiment, k);
      const own = features.arms.map((of, arm) => ({ of, mean: means[columns.outcome(k, arm)] }));
      if (design.binary) {
        return testedShare(experiment, k, "item")
          ? [...own, { of: features.square, mean: means[columns.square(k)] }]
          : own;
      }
      const { estimate, variance } = contrasts[k];
      const ofContrast = [
        { of: contrastOf(experiment, k), mean: estimate },
        { of: spreadOf(k), mean: variance },
      ];
      return [...own, ...(variance > 0 ? ofContrast : [])].flatMap((aim) => standardised(kept, aim));
    });
    const pool = { ...tilted(kept, aims), cost: this.cost / total.count };
    if (hypotheses.every(({ design }) => design.binary)) return pool;
    const serves = contrasts.every(({ estimate, se, variance }, k) => {
      const isCentred = Math.abs(meanIn(pool, contrastOf(experiment, k)) - estimate) <= se;
      const hasSpread =
        hypotheses[k].design.binary || Math.abs(meanIn(pool, spreadOf(k)) / variance - 1) < SPREAD_SLACK;
      return variance === 0 || (isCentred && hasSpread);
    });
    return serves ? pool : undefined;
  }

  /**
   * An error e in the lead moves a z test's power p at size n by φ·e·√n, where φ is the normal density there. Fresh studies
   * have the error √(p(1 − p)/studies).
   */
  private rowsFor(studies: number, sizes: readonly number[]): number {
    const { hypotheses, alpha } = this.experiment;
    const factors = this.contrasts().flatMap(({ lead, leadSe }, k) => {
      const critical = criticalOf(hypotheses[k], alpha);
      return sizes.map((size) => {
        // Within its error, the lead is taken where it matters most.
        const z = clamp(Math.abs(lead * Math.sqrt(size) - critical) - leadSe * Math.sqrt(size), 0, 6);
        return (studies * size * (normalDensity(z) * leadSe) ** 2) / (normalCdf(z) * normalCdf(-z));
      });
    });
    return this.total.count * Math.max(...factors);
  }

  private *jobs(rows: number, plans: Plans): Generator<{ input: RowsJob }> {
    const { experiment } = this;
    const size = STUDY[experiment.unit];
    const base = FIRST_STUDY.pool + this.offset;
    const [first, end] = [base + this.total.count / size, base + Math.ceil(rows / size)];
    const keptUntil = experiment.hypotheses.every(({ design }) => design.binary) ? end : base + KEPT_ROWS / size;
    for (const input of rowJobs({ experiment, first, end, keptUntil }, plans)) yield { input };
  }
}
