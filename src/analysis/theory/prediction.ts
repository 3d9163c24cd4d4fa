import type { Clause, Condition, Effect } from "./condition.js";
import { meanEffect, turned } from "./effects.js";
import type { Domain, Where } from "./observations.js";

/** One part of a prediction: a contrast of arms on a metric, or a clause of a death condition, and where it should lie. */
export type PredictedEffect = { readonly name: string; readonly above?: number; readonly below?: number } & (
  | (Where & { readonly metric: string; readonly group: string; readonly contrast: Readonly<Record<string, number>> })
  | { readonly source: Condition; readonly clause: number }
);

/** A prediction is contradicted if any bound fails in any domain, and supported if all hold in all: an `or` of clauses. */
export function prediction(statement: string, effects: readonly PredictedEffect[]): Condition {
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
    clauses: bounds.map(({ clause, effect }): Clause => {
      const own = effects[effect];
      const correlation = "source" in own && own.source.clauses[own.clause].correlation;
      return { ...clause, correlation, deadOn: "one", aliveOn: "all" };
    }),
    arms: Object.assign({}, ...sources.map(({ arms }) => arms)),
    population: populations.length > 0 ? { kinds: populations.flatMap(({ kinds = [] }) => kinds) } : undefined,
    join: "or",
    consequence: statement,
    estimate(domain, domains): Effect[] {
      const found = effects.map((effect) => estimateOf(effect, domain, domains));
      return bounds.map(({ effect, sign }) => (sign > 0 ? found[effect] : turned(found[effect])));
    },
  };
}
