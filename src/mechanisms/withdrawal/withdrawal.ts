import type { MechanismExtension } from "../../engine/mechanism.js";
import { pairAddress } from "../../engine/purpose.js";
import { presentGroups } from "../../scenario/members.js";

const Purpose = { withdraw: 56 };

/** An agent may stop carrying a claim that opposes every option that leads among the stances it has heard. */
export const withdrawal: MechanismExtension = {
  kind: "mechanism",
  name: "withdrawal",
  description: "Agents drop claims that go against what they hear",
  sentence: () => "Agents may drop claims that oppose the leading answers they have heard.",
  used: (scenario) => presentGroups(scenario).some(({ withdraw }) => withdraw > 0),
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile: () => ({
    attach({ plan, record, response, holdings, discussion, phases }): void {
      const { options, agents, slots } = plan;
      const { option, weight } = record.claims;
      phases.revised.push(() => {
        for (let agent = 0; agent < agents.count; agent++) {
          const heard = discussion.support.subarray(agent * options, (agent + 1) * options);
          // Shares are running sums, so equal ones may differ by rounding.
          const lead = Math.max(...heard) - 1e-9;
          if (agents.withdraw[agent] === 0 || lead <= 0) continue;
          const leaders = heard.reduce((count, share) => count + +(share >= lead), 0);
          for (const claim of holdings.claimsOf(agent)) {
            const namesLeader = heard[option[claim]] >= lead;
            if (weight[claim] < 0 ? !namesLeader || leaders > 1 : namesLeader) continue;
            const uniform = response.uniform(
              Purpose.withdraw,
              pairAddress(agent, discussion.turn),
              slots.address[claim],
            );
            if (uniform < agents.withdraw[agent]) holdings.drop(agent, claim);
          }
        }
      });
    },
  }),
};
