import type { MechanismContext, MechanismExtension } from "../../../engine/mechanism.js";
import type { Standing } from "../../../records/curators/standing.js";
import { mayDecideBy } from "../../../scenario/conditions.js";
import { type AnsweredItem, fitDawidSkene } from "../../../stats/dawid-skene.js";
import type { DawidSkeneParams } from "../protocols/dawid-skene.js";
import { playOtherTasks } from "./other-tasks.js";

type Learnt = Pick<Standing, "logConfusions" | "logPrior">;

function learn(plan: MechanismContext): Learnt {
  const { listed, count } = plan.agents;
  const agents = plan.scenario.sites ? listed : plan.network.reporters;
  const items: AnsweredItem[] = [];
  playOtherTasks(plan, 1, ({ finalStances }) =>
    items.push({ agents, answers: agents.map((agent) => finalStances[agent]) }),
  );
  const { prior, confusions } = fitDawidSkene(items, count, plan.options);
  return {
    logConfusions: Float64Array.from(confusions.flat(2), Math.log),
    logPrior: Float64Array.from(prior, Math.log),
  };
}

/** Where `dawid-skene` is given no matrices, they are fitted to the answers on a batch of unlabelled tasks. */
export const confusionFit: MechanismExtension = {
  kind: "mechanism",
  name: "confusion-fit",
  description: "Learns each agent's confusion matrix from the answers on other tasks, without their truths",
  used: (scenario) => mayDecideBy(scenario, "dawid-skene") && !(scenario.decision as DawidSkeneParams).confusions,
  traits: () => ({ keepsStances: true, keepsMeans: true, allowsPanel: true }),
  compile(_, plan) {
    let learnt: Learnt | undefined;
    return {
      attach({ record }): void {
        if (!learnt) {
          // The benchmark's rehearsal holds this mechanism, and this one's holds the benchmark. Neither may start again.
          learnt = {};
          learnt = learn(plan);
        }
        Object.assign(record.curation.standing, learnt);
      },
    };
  },
};
