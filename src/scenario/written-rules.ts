import type { Path } from "../kernel/input-error.js";
import { hasFixedWeights } from "./conditions.js";
import type { Tree } from "./override.js";
import type { Scenario } from "./schema.js";

/**
 * Most keys without effect are refused only when they are set or swept. These are refused even when merely written in
 * the file, since a reader would take the result to show their effect. That happens if the key is `chosen` in some
 * scenario that the command simulates, and `idle` in each of those.
 */
export interface WrittenRule {
  readonly path: Path;
  chosen(scenario: Scenario): boolean;
  idle(scenario: Scenario): boolean;
  readonly reason: string;
  /** Overrides of these paths may switch it off on purpose. It is then left out of the stored scenario. */
  readonly switches?: RegExp;
}

/** The default of the topology `sparse`. */
const DEFAULT_REWIRE = 0.1;

export const REWIRES_ONLY = "only a small world is rewired (see topology.graph)";

export const WRITTEN_RULES: WrittenRule[] = [
  {
    path: ["topology", "rewire"],
    // A stored scenario has every default written out.
    chosen: ({ topology }) => topology.kind === "sparse" && (topology as Tree).rewire !== DEFAULT_REWIRE,
    idle: ({ topology }) => (topology as Tree).graph !== "small-world",
    reason: REWIRES_ONLY,
    switches: /^topology\.graph$/,
  },
  {
    path: ["reliability"],
    chosen: (scenario) =>
      scenario.decision.protocol === "weighted" && scenario.reliability !== undefined && !hasFixedWeights(scenario),
    idle: ({ rounds, truth }) => truth?.share === 0 || (truth?.delay ?? 0) + 1 >= rounds,
    reason:
      "no truth comes out before the last round, so weighted would be a plain majority. " +
      "Add rounds, or remove reliability to weigh by a benchmark",
  },
];
