import type { MechanismExtension } from "../../engine/mechanism.js";
import { Exclusion } from "../../records/task-record.js";
import { presentGroups } from "../../scenario/members.js";

const Purpose = { tool: 54 };

/** Log-odds that stand for certainty. They are finite so that sums of them are never NaN. */
const CERTAIN = 1000;

/** An agent with a tool checks each of its readings. A false one that is exposed is neither believed nor voiced. */
export const tools: MechanismExtension = {
  kind: "mechanism",
  name: "tools",
  description: "Agents check their own pieces of evidence with a tool",
  sentence: () => "Agents check their own pieces of evidence with a tool, which can expose false ones.",
  used: (scenario) => presentGroups(scenario).some(({ tool }) => tool > 0),
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile: () => ({
    attach(task): void {
      const { plan, response, holdings } = task;
      const { checked } = task.readings;
      const { author, sound, exclusion } = task.record.claims;
      task.phases.drawn.push(() => {
        checked.fill(0);
        for (const row of task.precedence.claims) {
          const chance = plan.agents.tool[author[row]];
          if (row >= plan.slots.readings || chance === 0) continue;
          if (!task.purse.spendOn(author[row], plan.scenario.costs.query)) continue;
          checked[row] = Math.min(CERTAIN, -Math.log1p(-chance));
          if (sound[row] || response.uniform(Purpose.tool, plan.slots.address[row], 0) >= chance) continue;
          checked[row] = -CERTAIN;
          exclusion[row] = Exclusion.exposed;
          holdings.discard(author[row], row);
        }
      });
    },
  }),
};
