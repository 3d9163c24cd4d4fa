import { type Claim, NO_TWIN } from "../analysis/logs/claim-log.js";
import { clamp } from "../stats/clamp.js";

/** The log's claims, with how often each task and each library pair counts: once, or as a resample picked it. */
export interface ClaimSample {
  readonly claims: readonly Claim[];
  readonly taskWeights: Float64Array;
  readonly pairWeights: Float64Array;
}

/** The sum of a term over the claims, each counted as often as its task. */
export function total({ claims, taskWeights }: ClaimSample, term: (claim: Claim) => number | boolean): number {
  let sum = 0;
  for (const claim of claims) sum += taskWeights[claim.task] * +term(claim);
  return sum;
}

export function only(sample: ClaimSample, keep: (claim: Claim) => boolean | number): ClaimSample {
  return { ...sample, claims: sample.claims.filter((claim) => sample.taskWeights[claim.task] > 0 && keep(claim)) };
}

export const count = (sample: ClaimSample): number => total(sample, () => 1);

/** The false claims, and the true ones. */
export const bySoundness = (sample: ClaimSample): ClaimSample[] =>
  [0, 1].map((kind) => only(sample, ({ sound }) => sound === kind));

/** A share, kept half a case away from 0 and 1 so that its probit is finite. It is one half if there are no cases. */
export function openShare(sample: ClaimSample, holds: (claim: Claim) => boolean | number): number {
  const cases = count(sample);
  return cases === 0 ? 0.5 : clamp(total(sample, holds), 0.5, cases - 0.5) / cases;
}

/** The chance of passing a stage, given that all earlier ones were passed. */
export function passRate(sample: ClaimSample, stage: number): number {
  return openShare(
    only(sample, ({ passed }) => passed >= stage),
    ({ passed }) => passed > stage,
  );
}

/** A feature's mean among false and among true claims, and its spread about them. */
export function momentsOf(kinds: readonly ClaimSample[], feature: number): { means: number[]; sd: number } {
  const means = kinds.map((kind) => total(kind, ({ features }) => features[feature]) / count(kind));
  const squares = kinds.map((kind, k) => total(kind, ({ features }) => (features[feature] - means[k]) ** 2));
  return { means, sd: Math.sqrt((squares[0] + squares[1]) / (count(kinds[0]) + count(kinds[1]) - 2)) };
}

/** The claims that were not planted. */
export function readingsOf(sample: ClaimSample): ClaimSample {
  return only(sample, ({ twin }) => twin === NO_TWIN);
}
