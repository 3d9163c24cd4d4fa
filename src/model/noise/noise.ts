import type { Key } from "../../kernel/key.js";

/** Keeps Σ invertible when agents are clones, and is far too small to move any estimate. */
export const RIDGE = 1e-9;

/** The agents' correlated signal errors ε. */
export interface Noise {
  /** Fills `out`, agent by option. */
  draw(item: Key, response: Key, out: Float64Array): void;
  /** Σ⁻¹·`vector`, for the Σ of the task last drawn. */
  solve(vector: Float64Array, out: Float64Array): void;
  /** The latent correlation of two different agents, averaged over tasks. */
  correlation(first: number, second: number): number;
}
