import type { Terms } from "../../../kernel/term.js";
import { STAGES, type TaskRecord } from "../../../records/task-record.js";
import { EDGES } from "../../../stats/decimal-grid.js";
import { type Interval, studentQuantile, wilson } from "../../../stats/interval.js";
import { findRoot } from "../../../stats/root.js";
import { ANY, type Estimate, type Finding, type Measure, offsets, type Quantity, SHARE } from "../measure.js";
import { BINS, pairsWon, reachedAt, ScoreHistogram } from "./score-histogram.js";

export const GATE_CURVE_METRICS: Terms = {
  curveArea: {
    title: "ROC area up to the gate",
    description:
      "The chance that a true claim outscores a false one at a gate, with claims stopped earlier ranked last; 0.5 is chance",
  },
  gateArea: {
    title: "ROC area of the gate alone",
    description: "The chance that a true claim outscores a false one, among those that reach the gate; 0.5 is chance",
  },
  soundCurve: {
    title: "true-positive rate",
    description: "T⁺: the share of true claims that would pass if the gate had the given threshold",
  },
  falseCurve: {
    title: "false-positive rate",
    description: "T⁻: the share of false claims that would pass if the gate had the given threshold",
  },
};

/** The first two sums are the counts of false and of sound voiced unique claims. */
const [FALSE, SOUND, SCORES] = offsets();
const METRICS = ["falseCurve", "soundCurve"];
/** Neighbouring points are at most 1/STRIDES of the curve apart, where the grid allows. */
const STRIDES = 30;

/** (T⁻, T⁺) over one gate's thresholds, with the earlier gates as they ran. */
export class GateCurve implements Measure {
  readonly size = SCORES + ScoreHistogram.size;
  private readonly histogram = new ScoreHistogram();

  constructor(private readonly stage: number) {}

  add({ claims }: TaskRecord, sums: Float64Array): void {
    const { voiced, unique, sound, scores } = claims;
    for (let row = 0; row < voiced.length; row++) {
      if ((voiced[row] & unique[row]) === 0) continue;
      sums[sound[row]]++;
      const score = scores[row * STAGES.length + this.stage];
      if (!Number.isNaN(score)) this.histogram.add(score, sound[row], sums, SCORES);
    }
  }

  flush(sums: Float64Array): void {
    this.histogram.flush(sums, SCORES);
  }

  /** The two areas; then, hidden, for false and for sound claims: their count and their share at every edge. */
  quantities(): Quantity[] {
    const stage = STAGES[this.stage];
    const shares = METRICS.flatMap((metric, sound): Quantity[] => {
      const hidden = { metric, stage, hidden: true, range: ANY };
      const reason = `no unique ${sound ? "sound" : "false"} claim was voiced`;
      const atEdges = Array.from({ length: BINS }, (_, bin): Quantity => {
        const at = reachedAt(SCORES, bin, sound);
        return { ...hidden, reason, value: (sums) => sums[at] / sums[sound] };
      });
      return [{ ...hidden, value: (sums) => sums[sound] }, ...atEdges];
    });
    return [...this.areas(), ...shares];
  }

  private areas(): Quantity[] {
    const [falseScored, soundScored] = [0, 1].map((sound) => reachedAt(SCORES, 0, sound));
    const common = {
      stage: STAGES[this.stage],
      manyTasks: true,
      range: SHARE,
      reason: "it takes sound and false claims, with scores from 0.001 to 1000 in size that are not bunched far from 0",
    };
    const curveArea = (sums: Float64Array): number => {
      // A claim that never came to the gate ranks below all that did.
      const falseStopped = sums[FALSE] - sums[falseScored];
      const won = pairsWon(sums, SCORES) + (falseStopped * (sums[SOUND] + sums[soundScored])) / 2;
      return won / (sums[FALSE] * sums[SOUND]);
    };
    return [
      { metric: "curveArea", ...common, value: curveArea, trials: (sums) => Math.min(sums[FALSE], sums[SOUND]) },
      {
        metric: "gateArea",
        ...common,
        value: (sums) => pairsWon(sums, SCORES) / (sums[falseScored] * sums[soundScored]),
        trials: (sums) => Math.min(sums[falseScored], sums[soundScored]),
      },
    ];
  }

  finish([curveArea, gateArea, ...rest]: readonly Finding[]): Finding[] {
    const kinds = [rest.slice(0, 1 + BINS), rest.slice(1 + BINS)].map(([count, ...shares]) => ({ count, shares }));
    const bins = spreadBins(kinds.map(({ shares }) => shares.map(({ estimate }) => estimate ?? 0)));
    if (bins.length === 0) return [curveArea, gateArea];
    const quantile = simultaneousQuantile(
      rest.find(({ se }) => se),
      2 * bins.length,
    );
    const points = bins.flatMap((bin) =>
      kinds.map(({ count, shares }): Finding => {
        const { metric, stage, estimate, se, reason } = shares[bin];
        const point = { metric, stage, estimate, se, labels: { threshold: EDGES[bin] } };
        if (estimate === null || se === null) return { ...point, lower: null, upper: null, reason };
        return { ...point, ...bandAround(estimate, se, count.estimate ?? 0, quantile) };
      }),
    );
    return [curveArea, gateArea, ...points];
  }
}

/** The bins to report, rising: the first and last that hold a score, and enough between to trace the curve. */
function spreadBins(curves: readonly (readonly number[])[]): number[] {
  const along = (bin: number): number =>
    curves.reduce((sum, shares) => sum + (shares[bin] ? shares[bin] / shares[0] : 0), 0) / curves.length;
  // The open-ended lowest bin has no threshold to name.
  const held = Array.from({ length: BINS - 1 }, (_, k) => k + 1).filter((bin) => along(bin) > along(bin + 1));
  if (held.length <= STRIDES) return held;
  const kept = [held[0]];
  for (let k = 1; k < held.length; k++) {
    if (k === held.length - 1 || along(kept[kept.length - 1]) - along(held[k + 1]) > 1 / STRIDES) kept.push(held[k]);
  }
  return kept;
}

/**
 * How many standard errors make `count` intervals hold all at once, 95 times in 100 (Bonferroni).
 * `plain` is any estimate whose interval is ± t standard errors. The jackknife's degrees of freedom are recovered from it.
 */
export function simultaneousQuantile(plain: Estimate | undefined, count: number): number {
  const { estimate, upper, se } = plain ?? {};
  const pointwise = se && upper != null && estimate != null ? (upper - estimate) / se : 0;
  const degrees = Math.round(findRoot((tried) => pointwise - studentQuantile(0.975, tried), 1, 1000, 1e-6));
  return studentQuantile(1 - 0.025 / count, degrees);
}

/**
 * Wilson's interval on the effective sample size that the standard error implies, capped at the real sample size.
 * The continuity correction keeps the level in the tails, where a share rests on a handful of claims.
 */
function bandAround(share: number, se: number, claims: number, quantile: number): Interval {
  const variance = share * (1 - share);
  const trials = se > 0 && variance > 0 ? Math.min(claims, variance / se ** 2) : claims;
  return {
    lower: wilson(Math.max(0, share - 0.5 / trials), trials, quantile).lower,
    upper: wilson(Math.min(1, share + 0.5 / trials), trials, quantile).upper,
  };
}
