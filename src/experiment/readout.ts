import { isAbout, type Quantity } from "../analysis/measures/measure.js";
import type { MeasureParams } from "../analysis/measures/replayed.js";
import type { Where } from "../analysis/theory/observations.js";
import type { Plan } from "../engine/plan.js";
import { groupsOf } from "../kernel/groups.js";
import type { Registry } from "../kernel/registry.js";
import { remembered } from "../kernel/remembered.js";
import { Tally } from "./tally.js";

const MOST_KEPT = 200;

interface Row {
  readonly quantity: Quantity;
  readonly group: number;
  /** Whether it is of all the rounds at once. */
  readonly lasting: boolean;
}

/** The quantities of some measures, by metric, and where their sums lie in a replicate's block. */
class Readout {
  private readonly rows: ReadonlyMap<string, readonly Row[]>;

  constructor(
    private readonly tally: Tally,
    private readonly rounds: number,
  ) {
    const rows = tally.measures.flatMap((measure, group) => [
      ...measure.quantities().map((quantity) => ({ quantity, group, lasting: false })),
      ...(measure.history?.quantities() ?? []).map((quantity) => ({ quantity, group, lasting: true })),
    ]);
    this.rows = groupsOf(rows, ({ quantity }) => quantity.metric);
  }

  /** The quantity that is meant, and the sums that it reads. */
  find(metric: string, where: Where, block: Float64Array): [Quantity, Float64Array] | undefined {
    const row = this.rows.get(metric)?.findLast(({ quantity }) => isAbout(quantity, where));
    if (!row) return undefined;
    const { tally, rounds } = this;
    const { quantity, group, lasting } = row;
    return [quantity, lasting ? tally.historyOf(group, block) : tally.sumsOf(group, block, where.round ?? rounds - 1)];
  }
}

const kept = new WeakMap<Registry, Map<string, Readout>>();

/**
 * Making the quantities can cost more than a short replicate. A measure knows only the layout, which holds no generating
 * parameter, so most systems of a study can share them.
 */
export function readoutOf(plan: Plan, registry: Registry, params: MeasureParams): Readout {
  const readouts = remembered(kept, registry, () => new Map());
  const id = JSON.stringify([plan.scenario.measures, params, plan.layout]);
  const readout = readouts.get(id) ?? new Readout(new Tally(plan, registry, params), plan.layout.rounds);
  if (readouts.size >= MOST_KEPT) readouts.clear();
  readouts.set(id, readout);
  return readout;
}
