import type { Terms } from "../../kernel/term.js";
import { HALF_LIFE_METRICS } from "../inference/half-life.js";
import { MINORITY_METRICS } from "../measures/minorities.js";
import { POOLED_PAIR_METRICS } from "../measures/pair-statistics.js";
import { YIELDING_METRICS } from "../measures/yielding.js";
import { VOTE_METRICS } from "./answers-accuracy.js";
import { CONFIDENCE_METRICS } from "./answers-calibration.js";

/** The metrics that an audit gives and no measure of a run does, by the group of their rows. */
export const AUDIT_GROUPS: Readonly<Record<string, Terms>> = {
  accuracy: VOTE_METRICS,
  errors: POOLED_PAIR_METRICS,
  calibration: CONFIDENCE_METRICS,
  discussion: { ...YIELDING_METRICS, ...MINORITY_METRICS },
  transmission: HALF_LIFE_METRICS,
};

/** The same by `group.metric`, as `Labels.with` takes them. */
export const AUDIT_METRICS: Terms = Object.fromEntries(
  Object.entries(AUDIT_GROUPS).flatMap(([group, terms]) =>
    Object.entries(terms).map(([metric, term]) => [`${group}.${metric}`, term]),
  ),
);
