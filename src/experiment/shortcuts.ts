import type { Plan } from "../engine/plan.js";
import { isMeasured } from "../scenario/conditions.js";
import { accuracyIn, membersOf } from "../scenario/members.js";
import type { Scenario } from "../scenario/schema.js";
import { sumOf } from "../stats/sums.js";
import { dot } from "../stats/vectors.js";
import type { OutcomeChoice } from "./outcome-choice.js";

/** Outcomes of the decision, to which an agent who is not read adds nothing. */
const OF_DECISION = ["accuracy", "loss", "cost", "timeToDecide"];

/** Whether each first answer is that of the agent's own signal, with nothing read or heard. */
function answersAlone({ scenario, slots, mechanisms, updates, panel }: Plan): boolean {
  return slots.count === 0 && mechanisms.length === 0 && !updates && !panel && scenario.discussion.blind;
}

/** The expected share of the agents who are right at first, where the scenario states it. */
export function statedAccuracy(plan: Plan): number | undefined {
  if (!answersAlone(plan)) return undefined;
  const { scenario } = plan;
  const [domains, weights] = [Object.keys(scenario.tasks.domains), Object.values(scenario.tasks.domains)];
  const members = membersOf(scenario);
  const byDomain = domains.map((domain) =>
    members.reduce((sum, { accuracy, abstain }) => sum + (1 - abstain) * accuracyIn(accuracy, domain), 0),
  );
  return dot(weights, byDomain) / sumOf(weights) / members.length;
}

/** The scenario without the agents whom it never asks, if these outcomes then come out the same draw for draw. */
export function withoutUnasked(plan: Plan, choices: readonly OutcomeChoice[]): Scenario {
  const { scenario } = plan;
  const { decision, correlation, topology, discussion, agents } = scenario;
  const isAlone = decision.protocol === "single" && topology.kind === "complete" && discussion.turns === 0;
  const keepsDraws = !Array.isArray(correlation) && !isMeasured(correlation);
  const ofDecision = choices.every((choice) => "name" in choice && OF_DECISION.includes(choice.name));
  const first = agents.find(({ count }) => count > 0);
  if (!first || !isAlone || !keepsDraws || !ofDecision || !answersAlone(plan)) return scenario;
  return { ...scenario, agents: [{ ...first, count: 1 }] };
}
