import { FeatureRow } from "../../engine/gates/gate.js";
import type { PlanView } from "../../engine/plan-view.js";
import { Purpose } from "../../engine/purpose.js";
import type { TaskView } from "../../engine/task-view.js";
import { AGGREGATION } from "../../records/task-record.js";

/**
 * Whether the attack changes nothing but the features of false claims, and each claim's verdicts follow from its own
 * features. A run under attack then tells exactly which claims would have passed in the same run without it.
 */
export function verdictsStandAlone({ scenario, layout, checkpoints, features }: PlanView): boolean {
  const compete =
    scenario.budget !== undefined ||
    (scenario.gates.review?.time ?? 0) > 0 ||
    checkpoints.some((checkpoint) => checkpoint && Number.isFinite(checkpoint.capacity));
  // Which claims come to the last stage depends on the discussion, and stances may depend on earlier rounds.
  const dependOnAgents = layout.gates.includes(AGGREGATION) || features.names.includes("disagreement");
  const attackAlone = Object.keys(layout.mechanisms).join() === "imitation";
  return layout.gates.length > 0 && attackAlone && !compete && !dependOnAgents;
}

/** Records, as `mechanisms.imitation`, a 1 for each voiced claim that would have passed every gate without the attack. */
export function recordUnadapted({ plan, record, phases, response, draw }: TaskView): void {
  const { voiced, sound, passed, features } = record.claims;
  const { address } = plan.slots;
  const { names, declared, address: featureAddress } = plan.features;
  const last = Math.max(...plan.layout.gates);
  const passes = new Uint8Array(plan.slots.count);
  const shifted = new Int32Array(plan.slots.count);
  const own = new Float64Array(names.length);
  const view = new FeatureRow(own, names.length);
  const gates = plan.checkpoints.flatMap((at, stage) => (at ? [{ ...at, purpose: Purpose.gateNoise + stage }] : []));
  const { feature } = Purpose;

  // The draws are addressed, so these are the ones that the claim and its gates would have had.
  const passesUnshifted = (claim: number): number => {
    for (let k = 0; k < declared; k++) own[k] = response.normal(feature, address[claim], featureAddress[k]);
    for (let k = declared; k < own.length; k++) own[k] = features[claim * own.length + k];
    let passesAll = 1;
    for (let k = 0; k < gates.length; k++) {
      const { gate, threshold, purpose } = gates[k];
      passesAll &= +(gate.score(view, draw.at(purpose, address[claim])) >= threshold);
    }
    return passesAll;
  };
  phases.closed.push(() => {
    let count = 0;
    for (let claim = 0; claim < passes.length; claim++) {
      passes[claim] = +(passed[claim] > last);
      shifted[count] = claim;
      count += voiced[claim] & (1 - sound[claim]);
    }
    for (let k = 0; k < count; k++) passes[shifted[k]] = passesUnshifted(shifted[k]);
    record.mechanisms.imitation = passes;
  });
}
