import { isDeepStrictEqual } from "node:util";
import { meanCorrelation } from "../../../engine/noise/noise.js";
import type { Plan } from "../../../engine/plan.js";
import { groupsByName, namedGroups } from "../../../engine/protocols/groups.js";
import { FORMAT, type LedgerHeader } from "./entries.js";
import { stored } from "./plain.js";

/** What a reader must know of the design to ask a protocol again. */
export function headerOf(plan: Plan, about: Pick<LedgerHeader, "version" | "id" | "tasks">): LedgerHeader {
  const { name, seed, decision, abstention, safeguards } = plan.scenario;
  const [groups, { price }] = [namedGroups(plan.scenario), plan.agents];
  return {
    ...{ kind: "ledger", format: FORMAT, name, seed, ...about, decision },
    abstention: abstention && { margin: abstention.margin },
    sharedSourceDiscount: safeguards?.sharedSourceDiscount ?? 0,
    reporterCorrelation: meanCorrelation(plan.noise, plan.layout.reporters),
    ...(!isDeepStrictEqual(groups, groupsByName(plan.layout.agents)) && { groups }),
    ...(price.some((own) => own !== price[0]) && { prices: [...price] }),
    filled: [...plan.needs].sort(),
    layout: stored(plan.layout) as LedgerHeader["layout"],
  };
}
