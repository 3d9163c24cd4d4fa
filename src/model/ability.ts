import { InputError } from "../kernel/input-error.js";
import { normalCdf, normalExpectation } from "../stats/normal.js";
import { findRoot } from "../stats/root.js";

/** The chance that a signal with this mean beats `options` − 1 standard normals. */
function accuracyAt(mean: number, options: number): number {
  if (Math.abs(mean) > 12) return mean > 0 ? 1 : 0;
  if (options === 2) return normalCdf(mean / Math.SQRT2);
  return normalExpectation((z) => normalCdf(z + mean) ** (options - 1), 0.2, 7);
}

/** The accuracy of signal strength μ, averaged over difficulty. */
export function signalAccuracy(strength: number, options: number, difficultySd: number): number {
  if (difficultySd === 0) return accuracyAt(strength, options);
  const step = Math.min(0.5, 0.15 / difficultySd);
  return normalExpectation((z) => accuracyAt(strength * Math.exp(-difficultySd * z), options), step, 7);
}

const solved = new Map<string, number>();

/** The signal strength μ that gives this accuracy: 0 at chance, and negative below it. */
export function signalStrength(accuracy: number, options: number, difficultySd: number): number {
  if (Math.abs(accuracy - 1 / options) < 1e-12) return 0;
  const id = `${accuracy} ${options} ${difficultySd}`;
  const strength = solved.get(id) ?? solve(accuracy, options, difficultySd);
  solved.set(id, strength);
  return strength;
}

function solve(accuracy: number, options: number, difficultySd: number): number {
  // On the sinh scale one search covers strengths from 0 to 10¹³.
  const miss = (scaled: number): number => signalAccuracy(Math.sinh(scaled), options, difficultySd) - accuracy;
  const side = Math.sign(accuracy - 1 / options);
  let [near, far] = [0, side];
  while (Math.abs(far) < 32 && side * miss(far) < 0) [near, far] = [far, 2 * far];
  const scaled = findRoot(miss, Math.min(near, far), Math.max(near, far), 1e-11);
  if (!(Math.abs(miss(scaled)) < 1e-7)) throw new InputError(`no signal gives an accuracy of ${accuracy}`);
  return Math.sinh(scaled);
}
