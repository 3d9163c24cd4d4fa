import type { Terms } from "../../../kernel/term.js";
import type { Layout } from "../../../records/layout.js";
import { type ClaimRecord, STAGES, type TaskRecord } from "../../../records/task-record.js";
import { StratifiedLogistic } from "../../../stats/stratified-logistic.js";
import { type Finding, type Measure, offsets, POSITIVE, type Quantity, SIGNED } from "../measure.js";

export const ADJUSTED_METRICS: Terms = {
  adjustedSelectivity: {
    title: "adjusted selectivity",
    description:
      "J among true and false claims that are alike in their author and the given features, by overlap weights",
  },
};

/** For each adjustment: the claims fitted, the coefficients fitted to them, Σ r·sound, and each stage's Σ r·passed. */
const [CLAIMS, COEFFICIENTS, OVERLAP, LEADS] = offsets();
const WIDTH = LEADS + STAGES.length;
/** Below this overlap the regressors separate sound claims from false ones, and the weights are only rounding error. */
const LEAST_OVERLAP = 1e-4;
/** With fewer claims to a coefficient, slopes come out too steep, and J too low. */
const LEAST_CLAIMS = 12;
/** The measured bias of J, of either sign, is at most about this number divided by the claims per coefficient. */
const BIAS = 0.2;

interface Adjustment {
  readonly adjustedFor: string;
  readonly columns: readonly number[];
}

/** Claims that wait to be fitted together. */
class PendingClaims {
  count = 0;
  readonly stratum: Int32Array;
  readonly outcome: Uint8Array;
  readonly passed: Uint8Array;
  readonly features: Float64Array[];

  /** `curved`: whether the two kinds can differ in spread as well as mean, which makes the log-odds quadratic. */
  constructor(
    capacity: number,
    features: number,
    private readonly curved: boolean,
  ) {
    this.stratum = new Int32Array(capacity);
    this.outcome = new Uint8Array(capacity);
    this.passed = new Uint8Array(capacity);
    this.features = Array.from({ length: features }, () => new Float64Array(capacity));
  }

  push(claims: ClaimRecord, row: number): void {
    const { features } = this;
    const at = this.count++;
    this.stratum[at] = claims.author[row];
    this.outcome[at] = claims.sound[row];
    this.passed[at] = claims.passed[row];
    for (let k = 0; k < features.length; k++) features[k][at] = claims.features[row * features.length + k];
  }

  regressors(columns: readonly number[]): Float64Array[] {
    const linear = columns.map((column) => this.features[column].subarray(0, this.count));
    if (!this.curved) return linear;
    const products = linear.flatMap((one, k) => linear.slice(k).map((other) => one.map((x, at) => x * other[at])));
    return [...linear, ...products];
  }
}

/**
 * J under overlap weights: each claim counts by the fitted chance that a claim with its author and features would be
 * of the other kind. This models soundness, which is smooth in the features, and so assumes nothing about passing,
 * which is a step. With residuals r = sound − fitted chance, it comes to Σ r·passed / Σ r·sound.
 */
export class AdjustedSelectivity implements Measure {
  readonly size: number;
  private readonly adjustments: readonly Adjustment[];
  private readonly authors: number;
  /** A round longer than this many claims is fitted in pieces, to bound the memory. */
  private readonly enough: number;
  /** Readings, then twins, whose features have other gaps and spreads, and so need a fit of their own. */
  private readonly batches: readonly PendingClaims[];
  private readonly regression: StratifiedLogistic;

  constructor({ agents, features, readings, twins }: Layout) {
    const entry = features.includes("entry") ? [features.indexOf("entry")] : [];
    const all = features.map((_, column) => column);
    this.adjustments = [
      { adjustedFor: "author and entry", columns: entry },
      ...features.map((adjustedFor, column) => ({ adjustedFor, columns: [...new Set([...entry, column])] })),
      { adjustedFor: "all features", columns: all },
    ];
    this.size = this.adjustments.length * WIDTH;
    this.authors = agents.length;
    this.enough = Math.max(8192, 256 * agents.length);
    const capacity = this.enough + readings;
    this.batches = (twins > 0 ? [false, true] : [false]).map(
      (curved) => new PendingClaims(capacity, features.length, curved),
    );
    this.regression = new StratifiedLogistic(capacity);
  }

  add({ claims }: TaskRecord, sums: Float64Array): void {
    const { voiced, unique, twin } = claims;
    for (let row = 0; row < voiced.length; row++) {
      if (voiced[row] & unique[row]) this.batches[+(twin[row] >= 0)].push(claims, row);
    }
    for (const batch of this.batches) if (batch.count >= this.enough) this.weigh(batch, sums);
  }

  flush(sums: Float64Array): void {
    for (const batch of this.batches) this.weigh(batch, sums);
  }

  private weigh(batch: PendingClaims, sums: Float64Array): void {
    const { count, stratum, outcome, passed } = batch;
    if (count === 0) return;
    const { residuals } = this.regression;
    const intercepts = new Set(stratum.subarray(0, count)).size;
    const byLevel = new Float64Array(STAGES.length + 1);
    this.adjustments.forEach(({ columns }, position) => {
      const at = position * WIDTH;
      const regressors = batch.regressors(columns);
      sums[at + CLAIMS] += count;
      // Intercepts alone are plain stratification, which has no bias.
      if (position > 0) sums[at + COEFFICIENTS] += intercepts + regressors.length;
      if (!this.regression.fit({ count, strata: this.authors, stratum, outcome, regressors })) return;
      let overlap = 0;
      byLevel.fill(0);
      for (let k = 0; k < count; k++) {
        overlap += Math.abs(residuals[k]) / 2;
        byLevel[passed[k]] += residuals[k];
      }
      if (overlap < LEAST_OVERLAP) return;
      sums[at + OVERLAP] += overlap;
      for (let stage = STAGES.length - 1, lead = 0; stage >= 0; stage--) {
        lead += byLevel[stage + 1];
        sums[at + LEADS + stage] += lead;
      }
    });
    batch.count = 0;
  }

  /** Each adjustment's allowance for bias, hidden; then J, stage by stage. */
  quantities(): Quantity[] {
    const unlike = "no author voiced comparable sound and false unique claims in one round";
    const tooFew = `${unlike}, or a fit had under ${LEAST_CLAIMS} claims to a coefficient: raise tasks.count`;
    const starts = this.adjustments.map((_, position) => position * WIDTH);
    const load = (sums: Float64Array, at: number): number => sums[at + COEFFICIENTS] / sums[at + CLAIMS];
    const allowances = starts.map(
      (at): Quantity => ({ metric: "bias", hidden: true, range: POSITIVE, value: (sums) => BIAS * load(sums, at) }),
    );
    const adjusted = STAGES.flatMap((stage, k) =>
      starts.map(
        (at, position): Quantity => ({
          metric: "adjustedSelectivity",
          manyTasks: true,
          stage,
          labels: { adjustedFor: this.adjustments[position].adjustedFor },
          range: SIGNED,
          reason: position > 0 ? tooFew : unlike,
          value: (sums) => (load(sums, at) > 1 / LEAST_CLAIMS ? Number.NaN : sums[at + LEADS + k] / sums[at + OVERLAP]),
          trials: (sums) => sums[at + OVERLAP],
        }),
      ),
    );
    return [...allowances, ...adjusted];
  }

  finish(findings: readonly Finding[]): Finding[] {
    const { length } = this.adjustments;
    return findings.slice(length).map((finding, k) => {
      const { lower, upper } = finding;
      const bias = findings[k % length].estimate;
      if (bias === null || lower === null || upper === null) return finding;
      return { ...finding, lower: Math.max(-1, lower - bias), upper: Math.min(1, upper + bias) };
    });
  }
}
