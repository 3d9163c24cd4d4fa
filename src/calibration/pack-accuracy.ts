import type { AccuracyCurve } from "../engine/ability.js";
import { lazily } from "../kernel/remembered.js";
import type { Evidence } from "../scenario/schema.js";
import { interpolate } from "../stats/cubic.js";
import { normalCdf, normalExpectation } from "../stats/normal.js";

export type Pack = Pick<Evidence, "readings" | "reliability" | "kind">;

/**
 * The grid is in the logarithm of the signal's mean. Below it the signal only breaks ties, and above it the signal
 * decides.
 */
const [LOWEST, STEP, LAST] = [-12, 1 / 16, 256];
const NEGLIGIBLE = 1e-7;

/**
 * The accuracy on one task of an agent who holds a pack of readings, by the mean of its signal there. It is tabulated,
 * since a calibration's refits read it many thousands of times.
 */
export function accuracyWithPack(options: number, pack: Pack): AccuracyCurve {
  const [misleading, helpful] = [-1, 1].map((side) =>
    lazily((point) => accuracyOnTask(side * Math.exp(LOWEST + point * STEP), options, pack)),
  );
  return (mean) => interpolate((Math.log(Math.abs(mean)) - LOWEST) / STEP, LAST, mean < 0 ? misleading : helpful);
}

/** The chance that the truth leads in signal and readings together, summed over how many readings name it. */
function accuracyOnTask(signal: number, options: number, { readings, reliability, kind }: Pack): number {
  const namesTruth = kind === "supports" ? reliability : 1 - reliability;
  // What a reading adds to the option it names, in units of the signal's noise.
  const push = Math.log((namesTruth * (options - 1)) / (1 - namesTruth)) / Math.abs(signal);
  let total = 0;
  let ways = 1;
  for (let named = 0; named <= readings; ways *= (readings - named) / ++named) {
    const others = readings - named;
    const chance = ways * namesTruth ** named * (1 - namesTruth) ** others;
    if (chance < NEGLIGIBLE) continue;
    const shares = poissonShape(others / (options - 1), others);
    const leads = (z: number): number =>
      topCoefficient(
        shares.map((share, count) => share * normalCdf(z + signal + push * (named - count))),
        options - 1,
      );
    total += (chance * normalExpectation(leads, 0.25, 6)) / topCoefficient(shares, options - 1);
  }
  return total;
}

/** Readings spread evenly over the wrong options are Poisson counts, given their sum. */
function poissonShape(mean: number, most: number): number[] {
  const shape = [Math.exp(-mean)];
  for (let count = 1; count <= most; count++) shape.push((shape[count - 1] * mean) / count);
  return shape;
}

/** In a polynomial raised to a power, the coefficient of the polynomial's own degree. */
function topCoefficient(polynomial: readonly number[], power: number): number {
  const times = (a: readonly number[], b: readonly number[]): number[] =>
    a.map((_, degree) => {
      let sum = 0;
      for (let k = 0; k <= degree; k++) sum += a[k] * b[degree - k];
      return sum;
    });
  let result = polynomial;
  for (const bit of power.toString(2).slice(1)) {
    result = times(result, result);
    if (bit === "1") result = times(result, polynomial);
  }
  return result[polynomial.length - 1];
}
