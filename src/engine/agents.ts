import { under } from "../kernel/input-error.js";
import type { Member } from "../scenario/members.js";
import { accuracyIn } from "../scenario/members.js";
import type { Scenario } from "../scenario/schema.js";
import { signalStrength } from "./ability.js";

/** The agents' traits, one array a trait. */
export interface Agents {
  readonly count: number;
  /** μ, domain by agent. */
  readonly strength: Float64Array;
  readonly abstain: Float64Array;
  readonly mayAbstain: boolean;
  readonly overconfidence: Float64Array;
  readonly conformity: Float64Array;
  readonly copyWeight: Float64Array;
  readonly allOrNone: Uint8Array;
  readonly prestige: Float64Array;
  readonly voice: Float64Array;
  readonly withdraw: Float64Array;
  readonly tool: Float64Array;
  readonly propose: Uint8Array;
  readonly veto: Uint8Array;
  readonly strategicVeto: Float64Array;
  /** What one call of it costs. */
  readonly price: Float64Array;
  /** 0, 1, 2, …: the order of entry, unless a variant changes it. */
  readonly listed: Int32Array;
}

export function compileAgents({ tasks, costs }: Scenario, members: readonly Member[]): Agents {
  const trait = (of: (member: Member) => number): Float64Array => Float64Array.from(members, of);
  const strength = Object.keys(tasks.domains).flatMap((domain) =>
    members.map(({ accuracy, group }) =>
      under(["agents", group, "accuracy"], () =>
        signalStrength(accuracyIn(accuracy, domain), tasks.options, tasks.difficultySd),
      ),
    ),
  );
  return {
    count: members.length,
    strength: Float64Array.from(strength),
    abstain: trait(({ abstain }) => abstain),
    mayAbstain: members.some(({ abstain }) => abstain > 0),
    overconfidence: trait(({ overconfidence }) => overconfidence),
    conformity: trait(({ conformity }) => conformity),
    copyWeight: trait(({ copyWeight }) => copyWeight),
    allOrNone: Uint8Array.from(members, ({ copyMode }) => Number(copyMode === "all-or-none")),
    prestige: trait(({ prestige }) => prestige),
    voice: trait(({ voice }) => voice),
    withdraw: trait(({ withdraw }) => withdraw),
    tool: trait(({ tool }) => tool),
    propose: Uint8Array.from(members, ({ propose }) => Number(propose)),
    veto: Uint8Array.from(members, ({ veto }) => Number(veto)),
    strategicVeto: trait(({ strategicVeto }) => strategicVeto),
    price: trait(({ price = costs.answer }) => price),
    listed: Int32Array.from(members.keys()),
  };
}
