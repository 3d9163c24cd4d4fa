import type { Plan } from "../../model/plan.js";
import { FORMAT, type LedgerHeader } from "./entries.js";
import { stored } from "./plain.js";

/** What a reader must know of the design to ask a protocol again. */
export function headerOf(plan: Plan, about: Pick<LedgerHeader, "version" | "id" | "tasks">): LedgerHeader {
  const { name, seed, decision, abstention, safeguards } = plan.scenario;
  const { reporters } = plan.layout;
  let sum = 0;
  for (const one of reporters)
    for (const other of reporters) if (one < other) sum += plan.noise.correlation(one, other);
  return {
    ...{ kind: "ledger", format: FORMAT, name, seed, ...about, decision },
    abstention: abstention && { margin: abstention.margin },
    sharedSourceDiscount: safeguards?.sharedSourceDiscount ?? 0,
    reporterCorrelation: reporters.length > 1 ? sum / ((reporters.length * (reporters.length - 1)) / 2) : 0,
    filled: [...plan.needs].sort(),
    layout: stored(plan.layout) as LedgerHeader["layout"],
  };
}
