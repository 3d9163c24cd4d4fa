import { type Claim, NO_TWIN } from "../analysis/logs/claim-log.js";
import { clamp } from "../stats/clamp.js";
import { normalQuantile } from "../stats/normal.js";
import { findRoot } from "../stats/root.js";
import { sumOf } from "../stats/sums.js";
import { dot } from "../stats/vectors.js";
import { Flow } from "./gates-flow.js";
import { fitProbit } from "./gates-probit.js";
import { bySoundness, type ClaimSample, count, momentsOf, only, passRate, readingsOf } from "./gates-sample.js";
import { differenceIn, fitSpreads, type Planted, type Spreads } from "./gates-twins.js";

/** What is decided once, on the whole log, so that every draw has the same keys. */
export interface GateDesign {
  /** The stages that lose claims. */
  readonly gates: readonly number[];
  /** The log's feature columns that are fitted, and for each whether twins are matched in it. */
  readonly features: readonly number[];
  readonly matched: readonly boolean[];
  readonly planted: readonly Planted[];
}

/** Its score is the logged features, weighted, and a feature of its own that stands for all else that it reads. */
interface FittedGate {
  readonly weights: readonly number[];
  readonly ownWeight: number;
  readonly ownGap: number;
  readonly threshold: number;
  /** The shares of false and of true claims that the model brings this far: of all, and of the twins. */
  readonly transmission: readonly number[];
  readonly twinTransmission: readonly number[];
  readonly coefficients: Float64Array;
}

export interface GateModel {
  readonly gaps: readonly number[];
  readonly matching: number;
  readonly spreads: Spreads;
  readonly gates: readonly FittedGate[];
}

/** A gate's own feature is tuned to match the pass rates that the logged features miss, so its weight must not be 0. */
const LEAST_OWN_WEIGHT = 0.1;
/** How far the search for an offset goes beyond the mean scores, in standard deviations. */
const REACH = 12;

/**
 * The claims from which a feature's gap and standard deviation are estimated. Twins may be matched, so they are left
 * out if enough others remain.
 */
export function referenceClaims(sample: ClaimSample): { kinds: ClaimSample[]; natural: boolean } {
  const kinds = bySoundness(readingsOf(sample));
  const natural = kinds.every(({ claims }) => claims.length > 1);
  return { kinds: natural ? kinds : bySoundness(sample), natural };
}

/**
 * One of the four kinds of claim: true or false, and natural or twin. `effects` are the features' loadings on the
 * twins' random effect.
 */
interface Population {
  readonly share: number;
  readonly means: readonly number[];
  readonly levelSd: number;
  readonly effectSd: number;
  /** The last is for a gate's own feature. */
  readonly effects: readonly number[];
  readonly flow: Flow;
}

/** The natural claims and the twins of one soundness, as the simulator draws their features. */
function populationsOf(
  kind: ClaimSample,
  sound: number,
  { matched }: GateDesign,
  model: Omit<GateModel, "gates">,
): Population[] {
  const { gaps, matching, spreads } = model;
  const share = count(only(kind, ({ twin }) => twin !== NO_TWIN)) / count(kind) || 0;
  const closeness = [...matched, false].map((isMatched) => (sound ? 1 : +isMatched * matching));
  const effects = closeness.map((close) => close - 0.5);
  return [
    { share: 1 - share, means: gaps.map((gap) => sound * gap), levelSd: 0, effectSd: 0, effects, flow: new Flow() },
    {
      share,
      means: gaps.map((gap, k) => closeness[k] * gap),
      levelSd: Math.hypot(spreads.pairSd.level, spreads.taskSd.level),
      effectSd: Math.hypot(spreads.pairSd.effect, spreads.taskSd.effect),
      effects,
      flow: new Flow(),
    },
  ];
}

/**
 * Finds the offset to the next gate's score at which the share `target` of all claims gets through, and passes them on.
 */
function steer(
  populations: readonly Population[],
  weights: readonly number[],
  ownWeight: number,
  gate: number,
  target: number,
): { offset: number; passing: number[] } {
  const all = [...weights, ownWeight];
  const own = [0, 1, 2].map((other) => (other === gate ? ownWeight : 0));
  const sum = sumOf(all);
  const present = populations.filter(({ share }) => share > 0);
  for (const { flow, levelSd, effectSd, effects } of present)
    flow.approach([...weights, ...own, levelSd * sum, effectSd * dot(all, effects)]);
  const through = ({ share, flow, means }: Population, offset: number): number =>
    share > 0 ? flow.through(dot(weights, means) + offset) : 0;
  const pooled = (offset: number): number =>
    present.reduce((total, one) => total + one.share * through(one, offset), 0);
  const reach = REACH + Math.max(...present.map(({ means }) => Math.abs(dot(weights, means))));
  // On the probit scale the pass rate is nearly a straight line, and the search takes a few steps.
  const reached = pooled(reach);
  const probit = (share: number): number => normalQuantile(clamp(share / reached, 1e-15, 1 - 1e-15));
  const offset = findRoot((tried) => probit(pooled(tried)) - probit(target), -reach, reach, 1e-6);
  const passing = [pooled(offset), through(populations[1], offset)];
  for (const { flow, means } of present) flow.pass(dot(weights, means) + offset);
  return { offset, passing };
}

/** Fits the unique claims of `sample`. A resample starts from the fit to the whole log. */
export function fitModel(sample: ClaimSample, design: GateDesign, start?: GateModel): GateModel {
  const { features, matched, planted } = design;
  const unmatched = features.filter((_, k) => !matched[k]);
  const spreads = fitSpreads(sample, planted, unmatched, design.gates);
  const { pairSd, taskSd } = spreads;
  const { kinds, natural } = referenceClaims(sample);
  const widening = natural ? 1 : Math.hypot(1, pairSd.level, taskSd.level, pairSd.effect / 2, taskSd.effect / 2);
  const moments = features.map((feature) => momentsOf(kinds, feature));
  const units = moments.map(({ sd }) => sd / widening);
  const gaps = moments.map(({ means }, k) => (means[1] - means[0]) / units[k]);
  const left = features.map((feature, k) =>
    matched[k] ? differenceIn(planted, sample.taskWeights, feature)[0] / units[k] : 0,
  );
  const whole = gaps.map((gap, k) => +matched[k] * gap);
  const matching = clamp(1 - (dot(left, whole) / dot(whole, whole) || 0), 0, 1);

  const both = bySoundness(sample);
  const populations = both.map((kind, sound) => populationsOf(kind, sound, design, { gaps, matching, spreads }));
  const targets = [1, 1];
  const gates = design.gates.map((stage, gate): FittedGate => {
    let coefficients = start?.gates[gate].coefficients ?? new Float64Array(features.length + 2);
    if (features.length > 0) {
      const { claims } = only(sample, ({ passed }) => passed >= stage);
      const column = (value: (claim: Claim) => number): Float64Array => Float64Array.from(claims, value);
      const logged = features.map((at, k) => column((claim) => (claim.features[at] - moments[k].means[0]) / units[k]));
      const columns = [...logged, column(() => 1), column(({ sound }) => sound)];
      const copies = column(({ task }) => sample.taskWeights[task]);
      coefficients = fitProbit({ outcome: column(({ passed }) => +(passed > stage)), columns, copies }, coefficients);
    }
    const slopes = [...coefficients.subarray(0, features.length)];
    const spread = Math.hypot(1, ...slopes);
    const weights = slopes.map((slope) => slope / spread);
    const ownWeight = Math.max(LEAST_OWN_WEIGHT, 1 / spread);
    const steered = both.map((kind, sound) => {
      targets[sound] *= passRate(kind, stage);
      return steer(populations[sound], weights, ownWeight, gate, targets[sound]);
    });
    return {
      ...{ weights, ownWeight, coefficients },
      threshold: -steered[0].offset,
      ownGap: (steered[1].offset - steered[0].offset) / ownWeight,
      transmission: steered.map(({ passing }) => passing[0]),
      twinTransmission: steered.map(({ passing }) => passing[1]),
    };
  });
  return { gaps, matching, spreads, gates };
}
