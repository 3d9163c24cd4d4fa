import type { MechanismContext, MechanismExtension } from "../../../engine/mechanism.js";
import type { PlanView } from "../../../engine/plan-view.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { decidesBy, hasFixedWeights } from "../../../scenario/conditions.js";
import { membersOf } from "../../../scenario/members.js";
import type { Scenario } from "../../../scenario/schema.js";
import { playOtherTasks } from "./other-tasks.js";

/** For each agent, the first one that is like it in all that bears on being right. Such agents share a score. */
function kindsOf(scenario: Scenario): number[] {
  const changes = [...(scenario.skills ?? []), ...(scenario.drift ?? []).filter(({ round }) => round === 0)];
  const traits = membersOf(scenario).map(
    ({ name, group, update, accuracy, evidence, conformity, copyWeight, tool }) => {
      const own = changes.map(({ agent }) => agent === name || agent === scenario.agents[group].name);
      return JSON.stringify([accuracy, evidence, conformity, copyWeight, tool, own, ...(update ? [update] : [])]);
    },
  );
  return traits.map((own) => traits.indexOf(own));
}

/** Whether some agents hear more than others or hear others first, which can make one of two like agents the better. */
function placesDiffer({ scenario, network, agents: { count } }: PlanView): boolean {
  return !scenario.discussion.blind || (network.edges > 0 && network.edges < count * (count - 1));
}

/** Domain by agent: the share of its reported stances that are right, on first-round tasks that no study plays. */
function scoresOf(plan: MechanismContext): Float64Array[] {
  const { scenario, layout, options } = plan;
  const kinds = placesDiffer(plan) ? [...plan.agents.listed] : kindsOf(scenario);
  const [right, answered] = [0, 1].map(() => layout.domains.map(() => new Float64Array(kinds.length)));
  playOtherTasks(plan, layout.domains.length, ({ domain, finalStances, truth }) => {
    for (let agent = 0; agent < kinds.length; agent++) {
      answered[domain][kinds[agent]] += +(finalStances[agent] !== NO_ANSWER);
      right[domain][kinds[agent]] += +(finalStances[agent] === truth);
    }
  });
  // One imaginary answer at chance is added, so that an agent who gave none scores at chance and gets no weight.
  return right.map((own, domain) =>
    Float64Array.from(kinds, (kind) => (own[kind] + 1 / options) / (answered[domain][kind] + 1)),
  );
}

/**
 * Where no reliability is learnt in play, `weighted` would have nothing to weigh by. It is then given each agent's
 * score on a benchmark of other tasks, as an experimenter would take from a validation set.
 */
export const benchmark: MechanismExtension = {
  kind: "mechanism",
  name: "benchmark",
  description: "Scores each agent on other tasks, to give a weighted vote its weights",
  needs: ["dossier"],
  used: (scenario) =>
    scenario.reliability === undefined &&
    !hasFixedWeights(scenario) &&
    (scenario.decision.protocol === "weighted" ||
      // Where it is only a site's default or a fallback, agents who are all alike keep their plain vote.
      (decidesBy(scenario, "weighted", "tool-check") && kindsOf(scenario).some((kind) => kind > 0))),
  traits: () => ({ allowsPanel: true }),
  compile(_, plan) {
    let scores: Float64Array[] | undefined;
    return {
      attach({ record, phases }): void {
        scores ??= scoresOf(plan);
        const known = scores;
        phases.drawn.push(() => record.curation.standing.reliability.set(known[record.domain]));
      },
    };
  },
};
