import type { BuiltIn } from "../../engine/mechanism.js";
import type { TaskView } from "../../engine/task-view.js";
import { checkFeatures, checkLibrary } from "../../scenario/consistency.js";
import type { Fields } from "../../scenario/fields.js";
import type { Section } from "../../scenario/schema.js";

const Purpose = { twins: 6 };

const LEVEL = 0;
const EFFECT = 1;
const FIRST_PAIR = 2;

function sections({ z, section, share, label, spread, whole, positiveWhole }: Fields) {
  const twinSpread = z
    .strictObject({
      level: spread.meta({
        title: "spread of the twins' level",
        description: "The spread of the level that a pair's true and false claim have in common",
      }),
      effect: spread.meta({
        title: "spread of the gap between twins",
        description: "The spread of the gap between a pair's true and false claim",
      }),
    })
    .prefault({});
  return {
    twins: section(
      { title: "twin claims", description: "Matched pairs of a true and a false claim, put through the gates" },
      {
        count: whole.max(100).default(1).meta({
          title: "number of twin pairs per task",
          description: "How many matched pairs of a true and a false claim are in a task",
        }),
        library: positiveWhole.max(1e6).default(100).meta({
          title: "size of the twin library",
          description: "How many matched pairs are in a replicate's library, which its tasks reuse",
        }),
        matched: z.array(label).default([]).meta({
          title: "list of matched features",
          description: "The features whose random draws a pair's true and false claim share",
        }),
        matching: share.default(1).meta({
          title: "closeness of matching",
          description: "The share of the gap between true and false claims that is removed on the matched features",
        }),
        pairSd: twinSpread.meta({
          title: "variation between pairs",
          description: "Random variation that lasts for a pair of twins, added to every declared feature",
        }),
        taskSd: twinSpread.meta({
          title: "variation between tasks",
          description: "Random variation in twins that lasts for a task, added to every declared feature",
        }),
      },
    ),
  };
}

/** Plants pairs from the replicate's library, and matches their features. */
export const twins: BuiltIn<typeof sections, "twins"> = {
  kind: "mechanism",
  name: "twins",
  description: "Plants matched pairs of a sound and a false claim",
  sections,
  check({ twins, features }): void {
    if (!twins) return;
    checkLibrary(twins, "twins");
    checkFeatures(twins.matched, features, ["twins", "matched"]);
  },
  noEffect: [
    {
      paths: /^twins\.library/,
      when: ({ twins }) => twins?.pairSd.level === 0 && twins.pairSd.effect === 0,
      reason: "nothing lasts of a pair (twins.pairSd is 0)",
    },
    {
      paths: /^twins\.matching/,
      when: ({ twins }) => !twins?.matched.length,
      reason: "twins.matched names no feature",
    },
  ],
  sentence: (value) =>
    `Pairs of a sound and a false claim are planted, ${value("twins.count")} a task, from a library of ${value("twins.library")} pairs.`,
  used: (scenario) => Boolean(scenario.twins?.count),
  traits: ({ twins }) => ({
    keepsStances: true,
    keepsMeans: true,
    plantedPairs: twins?.count,
    variesByReplicate: Boolean(twins && twins.pairSd.level + twins.pairSd.effect > 0),
  }),
  compile: (settings) => ({
    attach(task): void {
      const { names, declared } = task.plan.features;
      const matched = names.slice(0, declared).map((name) => settings.matched.includes(name));
      task.phases.drawn.push(() => choosePairs(task, settings));
      task.phases.voiced.push(() => matchFeatures(task, settings, matched));
    },
  }),
};

function choosePairs({ plan, record, item }: TaskView, { library }: Section<"twins">): void {
  const { readings, count } = plan.slots;
  const first = item.below(library, Purpose.twins, 0, FIRST_PAIR);
  for (let row = readings; row < count; row++) record.claims.twin[row] = (first + ((row - readings) >> 1)) % library;
}

function matchFeatures(task: TaskView, settings: Section<"twins">, matched: boolean[]): void {
  const { plan, item, state } = task;
  const { features, twin } = task.record.claims;
  const { gap, names } = plan.features;
  for (let row = plan.slots.readings; row < plan.slots.count; row += 2) {
    const deviation = (index: number, part: "level" | "effect"): number =>
      settings.pairSd[part] * state.library.normal(Purpose.twins, twin[row], index) +
      settings.taskSd[part] * item.normal(Purpose.twins, 0, index);
    const level = deviation(LEVEL, "level");
    const effect = deviation(EFFECT, "effect");
    for (let k = 0; k < matched.length; k++) {
      const sound = row * names.length + k;
      const unsound = sound + names.length;
      features[sound] += level + effect / 2;
      features[unsound] += level - effect / 2;
      if (matched[k])
        features[unsound] = features[sound] - (1 - settings.matching) * (gap[k] + effect - state.shift[k]);
    }
  }
}
