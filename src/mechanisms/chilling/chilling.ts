import type { BuiltIn, Mechanism } from "../../engine/mechanism.js";
import { needsClaims, needsRounds } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";

const sections = ({ section, share }: Fields) => ({
  chilling: section(
    { title: "chilling effect", description: "Agents whose claims are blocked go on to state fewer" },
    {
      chill: share.default(0.2).meta({
        title: "strength of the chilling effect",
        description:
          "The share of its readiness to speak that an agent loses in a round if none of its true claims is read",
      }),
      recovery: share.default(0.15).meta({
        title: "recovery from chilling",
        description: "How far public revivals of blocked claims restore agents' readiness to speak",
      }),
    },
  ),
});

/** Agents whose true claims are blocked speak less. Revivals that all can see bring their voices back. */
export const chilling: BuiltIn<typeof sections, "chilling"> = {
  kind: "mechanism",
  name: "chilling",
  description: "Agents whose true claims are blocked speak less",
  sections,
  noEffect: [
    needsClaims(/^chilling/),
    needsRounds(/^chilling/),
    {
      paths: /^chilling\.recovery/,
      when: ({ dormancy, probes }) => !dormancy?.publish && !probes.some(({ kind }) => kind === "revival"),
      reason: "no revival is published",
    },
  ],
  sentence: () => "Agents whose true claims are blocked state fewer in later rounds.",
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile({ chill, recovery }, { scenario, agents }): Mechanism {
    const publishes = scenario.dormancy?.publish ?? false;
    const voiced = new Float64Array(agents.count);
    const lost = new Float64Array(agents.count);
    let revived = 0;
    const clear = (): void => {
      voiced.fill(0);
      lost.fill(0);
      revived = 0;
    };
    return {
      init(state): void {
        state.voice = agents.voice.slice();
        clear();
      },
      observe({ plan, record: { claims } }): void {
        for (let row = 0; row < plan.slots.readings; row++) {
          if ((claims.voiced[row] & claims.sound[row]) === 0) continue;
          voiced[claims.author[row]]++;
          if (claims.wokenBy[row] > 0) revived++;
          else if (!claims.read[row]) lost[claims.author[row]]++;
        }
      },
      update({ voice }, round): void {
        // From a revival probe on, every blocked true claim is revived in public once its truth is out.
        const revivesAll = scenario.probes.some((probe) => probe.kind === "revival" && probe.round <= round);
        const blocked = lost.reduce((sum, count) => sum + count, revived);
        const seenRevived = revivesAll ? 1 : publishes && revived > 0 ? revived / blocked : 0;
        for (let agent = 0; agent < voice.length; agent++) {
          if (!revivesAll && voiced[agent] > 0) voice[agent] *= 1 - (chill * lost[agent]) / voiced[agent];
          voice[agent] += recovery * seenRevived * (agents.voice[agent] - voice[agent]);
        }
        clear();
      },
    };
  },
};
