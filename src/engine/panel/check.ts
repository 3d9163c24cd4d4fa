import { InputError } from "../../kernel/input-error.js";
import type { AnyExtension, Registry } from "../../kernel/registry.js";
import type { Layout } from "../../records/layout.js";
import type { Scenario } from "../../scenario/schema.js";
import type { MechanismExtension } from "../mechanism.js";
import type { Protocol } from "../protocols/protocol.js";

/** As much of a measure as the engine may know. */
type Measuring = AnyExtension & { readonly allowsPanel?: boolean; byDefault?(layout: Layout): boolean };

/**
 * A part that took an agent who was not asked for one who abstained would give wrong numbers and no error. So a panel
 * is refused beside every part that is not known to allow for it.
 */
export function checkPanel(
  scenario: Scenario,
  layout: Layout,
  protocol: Protocol,
  mechanisms: readonly MechanismExtension[],
  registry: Registry,
): void {
  if (!layout.panel) return;
  const { topology, decision, measures } = scenario;
  const measure = registry
    .all<Measuring>("measure")
    .find((own) => !own.allowsPanel && (measures ? measures.includes(own.name) : own.byDefault?.(layout)));
  const mechanism = mechanisms.find((own) => !own.traits?.(scenario).allowsPanel);
  const part =
    (layout.readings > 0 && "readings or twins") ||
    (topology.kind !== "complete" && `the topology ${topology.kind}`) ||
    ((protocol.oracle || protocol.calls) && `the protocol ${decision.protocol}`) ||
    (measure && `the measure ${measure.name}`) ||
    (mechanism && `the mechanism ${mechanism.name}`);
  if (!part) return;
  const remedy = (measure ?? mechanism)?.outside ? ". One that reads record.asked can declare allowsPanel" : "";
  throw new InputError(`cannot be used with ${part}, for which every agent must be asked${remedy}`, ["panel"]);
}
