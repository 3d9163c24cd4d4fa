import type { OutcomeExtension } from "../inference/power/outcomes.js";
import { InputError } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import { suggest } from "../kernel/suggest.js";
import type { Measure, MeasureExtension, Quantity } from "../measures/measure.js";
import type { Layout } from "../records/layout.js";
import type { MetricChoice } from "../scenario/power-schema.js";

/** What is written down for each row of a study: an outcome extension's value, or a metric of one group of measures. */
export type OutcomeChoice = { readonly name: string } | (MetricChoice & { readonly group: string });

export interface FoundQuantity {
  readonly quantity: Quantity;
  /** Whether it reads all the rounds at once. */
  readonly history: boolean;
}

/** A metric that has stages is taken at the last, and one that has rounds at the last, unless the choice says. */
export function findQuantity(
  measure: Measure,
  { metric, stage, agent, round }: MetricChoice,
): FoundQuantity | undefined {
  const fits = (quantity: Quantity): boolean =>
    quantity.metric === metric &&
    !quantity.hidden &&
    quantity.agent === agent &&
    (stage ?? quantity.stage) === quantity.stage;
  const own = measure.quantities().findLast(fits);
  const lasting = measure.history
    ?.quantities()
    .findLast((quantity) => fits(quantity) && (round ?? quantity.round) === quantity.round);
  return own ? { quantity: own, history: false } : lasting && { quantity: lasting, history: true };
}

export function chooseOutcome(
  given: string | MetricChoice,
  byTask: boolean,
  layout: Layout,
  registry: Registry,
): OutcomeChoice {
  const outcomes = registry.all<OutcomeExtension>("outcome").map(({ name }) => name);
  if (typeof given === "string" && byTask && outcomes.includes(given)) return { name: given };
  const choice = typeof given === "string" ? { metric: given } : given;
  if ((choice.round ?? 0) >= layout.rounds) throw new InputError(`its round must be below rounds, ${layout.rounds}`);
  const known = new Set(outcomes);
  for (const extension of registry.all<MeasureExtension>("measure")) {
    const measure = compileIfPossible(extension, layout);
    const found = measure && findQuantity(measure, choice);
    if (byTask && (found?.history || found?.quantity.manyTasks))
      throw new InputError(`${choice.metric} takes whole replicates; set power.unit to replicates`);
    const round = choice.round ?? (byTask || layout.rounds === 1 ? undefined : layout.rounds - 1);
    if (found) return { ...choice, stage: found.quantity.stage, round, group: extension.name };
    for (const { metric } of measure?.quantities() ?? []) known.add(metric);
  }
  const cause = known.has(choice.metric)
    ? "is not given for that stage or agent"
    : "is no outcome or metric of this scenario";
  throw new InputError(
    `"${choice.metric}" ${cause}${known.has(choice.metric) ? "" : suggest(choice.metric, [...known])}`,
  );
}

/** A measure that refuses this layout just has nothing to offer. */
function compileIfPossible(extension: MeasureExtension, layout: Layout): Measure | undefined {
  try {
    return extension.compile({}, layout);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
