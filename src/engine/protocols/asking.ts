import { InputError } from "../../kernel/input-error.js";
import { anyAgent } from "../../scenario/conditions.js";
import type { MechanismExtension } from "../mechanism.js";
import type { PlanView } from "../plan-view.js";

/** These act on every agent's stance or claims, though a protocol that `reads` a fixed few may stand beside them. */
const HEEDING_ALL = ["safeguards", "objections", "absorption"];

/**
 * A protocol that `asks` pays only for those whom it names as it decides. So it is refused beside everything through
 * which another agent could bear on the answer or the cost before then.
 */
export function checkAsking(plan: PlanView, mechanisms: readonly MechanismExtension[]): void {
  const { scenario, protocol, network, slots, agents } = plan;
  if (!protocol.asks) return;
  const mechanism = mechanisms.find(
    (own) => own.traits?.(scenario).asksEveryone || (!own.outside && HEEDING_ALL.includes(own.name)),
  );
  const unheard = [...(protocol.reads ?? agents.listed)].some((agent) => !network.reporters.includes(agent));
  const part =
    (scenario.panel && "a panel") ||
    (network.edges > 0 && "a discussion") ||
    (!scenario.discussion.blind && "discussion.blind: false") ||
    (unheard && `the topology ${scenario.topology.kind}, in which not all of them report`) ||
    (slots.count > 0 && scenario.gates.review && "a review gate") ||
    (slots.count > 0 && anyAgent(scenario, ({ tool }) => tool > 0) && "agents' tools") ||
    (mechanism && `the mechanism ${mechanism.name}`);
  if (!part) return;
  const cause = `${scenario.decision.protocol} pays only for the agents whom it asks, so it cannot be used with ${part}`;
  throw new InputError(cause, ["decision", "protocol"]);
}
