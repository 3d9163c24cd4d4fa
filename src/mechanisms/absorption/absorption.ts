import type { BuiltIn, Mechanism } from "../../engine/mechanism.js";
import type { RoundState } from "../../engine/round-state.js";
import type { TaskView } from "../../engine/task-view.js";
import { Exclusion } from "../../records/task-record.js";
import { needsClaims, needsRounds } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";
import type { Section } from "../../scenario/schema.js";

const Purpose = { topic: 9, clarity: 10, renewal: 11, absorb: 80 };

/** Every domain's pool of topics, one after another. */
interface Topics {
  readonly shared: Uint8Array;
  readonly clarity: Float64Array;
}

export const topicsOf = (state: RoundState): Topics => state.mechanisms.absorption as Topics;

/** Puts a fresh topic in one place of the pool, as `round` opens. */
export function renewTopic(
  state: RoundState,
  { claritySd }: Section<"absorption">,
  topic: number,
  round: number,
): void {
  const { shared, clarity } = topicsOf(state);
  shared[topic] = 0;
  clarity[topic] = Math.exp(claritySd * state.library.normal(Purpose.clarity, round, topic) - claritySd ** 2 / 2);
}

/** The place in the pools of the topic that a reading is about. */
function topicOf({ plan, record, item }: TaskView, pool: number, row: number): number {
  const source = record.claims.source[row];
  return record.domain * pool + item.below(pool, Purpose.topic, source < 0 ? plan.slots.address[row] : source, 0);
}

/** A reading on a shared topic reaches everyone and the comparator, and is not unique. */
function shareKnowledge(task: TaskView, pool: number): void {
  const { plan, record, holdings, readings } = task;
  const { unique, exclusion, read } = record.claims;
  const known: number[] = [];
  task.phases.drawn.push(() => {
    const topics = topicsOf(task.state);
    known.length = 0;
    for (let row = 0; row < plan.slots.readings; row++) {
      const topic = topicOf(task, pool, row);
      readings.clarity[row] = topics.clarity[topic];
      if (!topics.shared[topic] || exclusion[row] === Exclusion.exposed) continue;
      known.push(row);
      unique[row] = 0;
      for (let agent = 0; agent < plan.agents.count; agent++) if (holdings.meet(agent, row)) holdings.state(agent, row);
    }
  });
  task.phases.reported.push(() => {
    for (const row of known) read[row] = 1;
  });
}

const sections = ({ z, section, share, positiveWhole }: Fields) => ({
  absorption: section(
    { title: "absorption of claims", description: "True claims that are read become shared knowledge" },
    {
      topics: positiveWhole
        .max(1e5)
        .default(100)
        .meta({ title: "number of topics per domain", description: "How many topics are in each domain's pool" }),
      chance: share.default(0.05).meta({
        title: "chance of absorption",
        description:
          "The chance that a true claim, once the decision maker has read it, makes its topic shared knowledge",
      }),
      claritySd: z
        .number()
        .min(0)
        .max(3)
        .default(0.5)
        .meta({ title: "spread of topic clarity", description: "The spread of log clarity from topic to topic" }),
      renewal: share.default(0).meta({
        title: "rate of topic renewal",
        description: "The chance that a topic gives way to a fresh one after a round",
      }),
    },
  ),
});

/** A sound claim that the comparator adopts may make its topic shared knowledge, from the next round on. */
export const absorption: BuiltIn<typeof sections, "absorption"> = {
  kind: "mechanism",
  name: "absorption",
  description: "Adopted claims become knowledge that everyone shares",
  sections,
  noEffect: [needsClaims(/^absorption/), needsRounds(/^absorption\.(chance|renewal)/)],
  sentence: (value) =>
    `A sound claim that is read makes its topic shared knowledge with probability ${value("absorption.chance")}.`,
  traits: ({ absorption }) => ({
    keepsStances: true,
    keepsMeans: true,
    variesByReplicate: Boolean(absorption?.claritySd),
  }),
  compile(settings, { layout }): Mechanism {
    const size = layout.domains.length * settings.topics;
    const learnt = new Uint8Array(size);
    return {
      attach: (task) => shareKnowledge(task, settings.topics),
      init(state): void {
        state.mechanisms.absorption = { shared: new Uint8Array(size), clarity: new Float64Array(size) };
        for (let topic = 0; topic < size; topic++) renewTopic(state, settings, topic, 0);
        learnt.fill(0);
      },
      observe(task): void {
        const { plan, record, response } = task;
        const { sound, read, voiced } = record.claims;
        for (let row = 0; row < plan.slots.readings; row++) {
          if ((sound[row] & read[row] & voiced[row]) === 0) continue;
          if (response.uniform(Purpose.absorb, plan.slots.address[row], 0) < settings.chance)
            learnt[topicOf(task, settings.topics, row)] = 1;
        }
      },
      update(state, round): void {
        const { shared } = topicsOf(state);
        for (let topic = 0; topic < size; topic++) {
          shared[topic] |= learnt[topic];
          if (state.library.uniform(Purpose.renewal, round, topic) < settings.renewal)
            renewTopic(state, settings, topic, round + 1);
        }
        learnt.fill(0);
      },
    };
  },
};
