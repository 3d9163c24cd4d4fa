import type { BuiltIn, Mechanism } from "../../../engine/mechanism.js";
import type { TaskView } from "../../../engine/task-view.js";
import { Votes } from "../../../records/votes.js";
import {
  anyAgent,
  anyOtherUpdate,
  NO_MESSAGES,
  NO_READINGS,
  noReadings,
  noTalk,
} from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";
import { dissenterOf, standAgainst } from "./dissenter.js";
import { requireEvidence } from "./needs-evidence.js";
import { SharedSources } from "./shared-sources.js";

/** Takes the pull of others' stances off the dissenter and protected minorities, and discounts it for the rest. */
function easePressure(task: TaskView, protectedTurns: number, dissenter: number, sources?: SharedSources): void {
  const { plan, record, discussion, phases } = task;
  const { options, agents } = plan;
  const votes = new Votes(options);
  const kept = new Float64Array(options).fill(1);
  phases.revising.push(() => {
    const { turn, heeded } = discussion;
    const stances = turn === 1 ? record.firstStances : record.finalStances;
    votes.count(stances);
    for (let option = 0; sources && option < options; option++) {
      kept[option] = sources.kept(agents.listed, stances, option);
    }
    // What is said at a turn is read at the next.
    const protecting = protectedTurns > 0 && turn <= protectedTurns + 1;
    for (let agent = 0, at = 0; agent < agents.count; agent++) {
      const free = agent === dissenter || (protecting && votes.of(stances[agent]) < votes.most);
      for (let option = 0; option < options; option++, at++) {
        heeded[at] = free ? 0 : kept[option] * heeded[at];
      }
    }
  });
}

function discountShared({ plan, record, holdings, phases }: TaskView, discount: number): SharedSources {
  const packs = holdings.met.slice();
  const sources = new SharedSources(packs, holdings.words, discount);
  phases.formed.push(() => packs.set(holdings.met));
  phases.ruled.push(() => sources.temper(plan.network.reporters, record.finalStances, record));
  return sources;
}

const sections = ({ z, section, share, label, whole, flag }: Fields) => ({
  safeguards: section(
    { title: "safeguards against conformity", description: "Rules that protect a discussion from conformity" },
    {
      needsEvidence: flag.meta({
        title: "need for evidence to switch",
        description: "Whether a change of answer is undone unless new sources favour it",
      }),
      protectedTurns: whole.default(0).meta({
        title: "number of protected turns",
        description: "The first turns, in which an agent whose answer does not lead feels no pull to conform",
      }),
      dissenter: z.union([z.boolean(), label]).default(false).meta({
        title: "devil's advocate",
        description: "An agent who argues against the leading option: its name, or true for the last",
      }),
      sharedSourceDiscount: share.default(0).meta({
        title: "discount for shared sources",
        description: "How far agreement that rests on shared sources is discounted",
      }),
    },
  ),
});

export const safeguards: BuiltIn<typeof sections, "safeguards"> = {
  kind: "mechanism",
  name: "safeguards",
  description: "Remedies against the network's failures",
  sections,
  noEffect: [
    {
      paths: /^safeguards\.(needsEvidence|protectedTurns|dissenter)/,
      when: (scenario) => noTalk(scenario) && !scenario.dormancy && !anyAgent(scenario, ({ veto }) => veto),
      reason: NO_MESSAGES,
    },
    {
      paths: /^safeguards\.protectedTurns/,
      when: (scenario) => !anyOtherUpdate(scenario) && !anyAgent(scenario, ({ conformity }) => conformity),
      reason: "no agent heeds the stances it hears (conformity is 0)",
    },
    { paths: /^safeguards\.sharedSourceDiscount/, when: noReadings, reason: NO_READINGS },
  ],
  sentence: () => "The discussion is protected from conformity, as `safeguards` says.",
  used: (scenario) => Object.values(scenario.safeguards ?? {}).some(Boolean),
  compile({ needsEvidence, protectedTurns, sharedSourceDiscount }, { scenario }): Mechanism {
    const dissenter = dissenterOf(scenario);
    return {
      attach(task): void {
        const sources = sharedSourceDiscount ? discountShared(task, sharedSourceDiscount) : undefined;
        if (sources || protectedTurns > 0 || dissenter >= 0) easePressure(task, protectedTurns, dissenter, sources);
        if (needsEvidence) requireEvidence(task, dissenter);
        if (dissenter >= 0) standAgainst(task, dissenter);
      },
    };
  },
};
