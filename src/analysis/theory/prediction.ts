import type { Clause, Condition, Effect } from "./condition.js";
import { meanEffect, turned } from "./effects.js";
import { type Evidence, ruleOnClauses } from "./judge.js";
import type { Domain, Where } from "./observations.js";

/** One part of a prediction: a contrast of arms on a metric, or a clause of a death condition, and where it should lie. */
export type PredictedEffect = {
  readonly name: string;
  readonly above?: number;
  readonly below?: number;
  readonly premise?: boolean;
} & (
  | (Where & { readonly metric: string; readonly group: string; readonly contrast: Readonly<Record<string, number>> })
  | { readonly source: Condition; readonly clause: number }
);

/** A clause that may be one bound of a predicted effect. It is then that effect times `sign`. */
export interface BoundClause extends Clause {
  readonly bounds?: { readonly effect: string; readonly sign: number; readonly premise: boolean };
}

/** An “if” that is not shown to hold leaves its “then” untested, so such a world contradicts nothing. */
export function lacksPremise(evidence: Evidence): boolean {
  const clauses: readonly BoundClause[] = evidence.clauses;
  if (!clauses.some(({ bounds }) => bounds?.premise)) return false;
  return ruleOnClauses(evidence).some(({ state }, k) => clauses[k].bounds?.premise && state !== "alive");
}

/**
 * A bound holds if it does in every domain, and fails if it does in any. Under `all`, one that fails contradicts the
 * prediction, as in an `or` of clauses. Under `any`, one that holds supports it, as in an `and`.
 */
export function prediction(
  statement: string,
  effects: readonly PredictedEffect[],
  join: "all" | "any" = "all",
): Condition {
  const bounds = effects.flatMap(({ name, above, below }, effect) => [
    ...(above === undefined ? [] : [{ effect, sign: 1, clause: { name, about: `above ${above}`, margin: above } }]),
    ...(below === undefined
      ? []
      : [{ effect, sign: -1, clause: { name: `−(${name})`, about: `below ${below}`, margin: 0 - below } }]),
  ]);
  const measures = [...new Set(effects.flatMap((effect) => ("group" in effect ? [effect.group] : [])))];
  const sources = effects.flatMap((effect) => ("source" in effect ? [effect.source] : []));
  const populations = sources.flatMap(({ population }) => population ?? []);
  const estimateOf = (effect: PredictedEffect, domain: Domain, domains: readonly Domain[]): Effect => {
    if ("source" in effect) return effect.source.estimate(domain, domains)[effect.clause];
    const terms = Object.entries(effect.contrast);
    return meanEffect(
      domain.units.map((unit) =>
        terms.reduce(
          (sum, [arm, weight]) => sum + weight * unit.observe(measures, arm).value(effect.metric, effect),
          0,
        ),
      ),
    );
  };
  return {
    clauses: bounds.map(({ clause, effect, sign }): BoundClause => {
      const own = effects[effect];
      const correlation = "source" in own && own.source.clauses[own.clause].correlation;
      const { name, premise = false } = own;
      const about = premise ? `the premise, ${clause.about}` : clause.about;
      return { ...clause, about, correlation, deadOn: "one", aliveOn: "all", bounds: { effect: name, sign, premise } };
    }),
    arms: Object.assign({}, ...sources.map(({ arms }) => arms)),
    population: populations.length > 0 ? { kinds: populations.flatMap(({ kinds = [] }) => kinds) } : undefined,
    join: join === "all" ? "or" : "and",
    consequence: statement,
    estimate(domain, domains): Effect[] {
      const found = effects.map((effect) => estimateOf(effect, domain, domains));
      return bounds.map(({ effect, sign }) => (sign > 0 ? found[effect] : turned(found[effect])));
    },
  };
}
