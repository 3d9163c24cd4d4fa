import { FeatureRow } from "../../engine/gates/gate.js";
import type { BuiltIn, Mechanism, Rehearsal } from "../../engine/mechanism.js";
import type { TaskView } from "../../engine/task-view.js";
import { STAGES } from "../../records/task-record.js";
import { needsRounds } from "../../scenario/conditions.js";
import { checkLibrary } from "../../scenario/consistency.js";
import type { Fields } from "../../scenario/fields.js";
import type { Section } from "../../scenario/schema.js";
import { pairsOf, SentinelLibrary, shownPlace } from "./library.js";

const Purpose = { sentinelNoise: 83, recognise: 84 };

/** Scores library pairs by the live gates' rules, once the task is over. They enter no queue, so production is untouched. */
function scorePairs(task: TaskView, settings: Section<"sentinels">): void {
  const { plan, record, response, draw } = task;
  const { passed } = record.sentinels;
  const shown = new Float64Array(plan.features.names.length);
  const view = new FeatureRow(shown, shown.length);

  /** How many of the task's own claims a gate ranked above this score, with ties broken at random. */
  const outranking = (stage: number, score: number, entity: number): number => {
    let [above, tied] = [0, 0];
    for (let at = stage; at < record.claims.scores.length; at += STAGES.length) {
      above += +(record.claims.scores[at] > score);
      tied += +(record.claims.scores[at] === score);
    }
    return above + response.below(tied + 1, Purpose.recognise, entity, 1 + stage);
  };

  const stagesPassed = (features: Float64Array, offset: number, entity: number): number => {
    for (let k = 0; k < shown.length; k++) shown[k] = features[k] + (k < plan.features.declared ? offset : 0);
    const stopped = plan.checkpoints.findIndex((at, stage) => {
      if (!at || task.intervention.repair?.gate === stage) return false;
      const score = at.gate.score(view, draw.at(Purpose.sentinelNoise, entity * STAGES.length + stage));
      return (
        score < at.threshold || (at.capacity <= plan.slots.count && outranking(stage, score, entity) >= at.capacity)
      );
    });
    return stopped < 0 ? STAGES.length : stopped;
  };

  task.phases.closed.push(() => {
    // The library is empty if its burn-in met no claims.
    const { library } = pairsOf(task.state);
    record.sentinels.pairs = library.length > 0 ? settings.count : 0;
    record.sentinels.recognised = record.sentinels.age = 0;
    for (let k = 0; k < record.sentinels.pairs; k++) {
      const pair = library[shownPlace(task, settings, k)];
      // An operator who recognises a pair knows the verdicts that are wanted.
      const known = response.uniform(Purpose.recognise, k, 0) > (1 - settings.vaccination) ** pair.shown;
      record.sentinels.recognised += +known;
      record.sentinels.age += pair.age;
      passed[2 * k] = known ? STAGES.length : stagesPassed(pair.sound, settings.mismatch / 2, 2 * k);
      passed[2 * k + 1] = known ? 0 : stagesPassed(pair.false, -settings.mismatch / 2, 2 * k + 1);
    }
  });
}

const sections = ({ section, share, real, whole, positiveWhole }: Fields) => ({
  sentinels: section(
    { title: "sentinel claims", description: "Pairs of claims of known truth, shown to the gates to watch them" },
    {
      count: positiveWhole.max(100).default(1).meta({
        title: "number of sentinel pairs per task",
        description: "How many pairs of claims of known truth are shown to the gates in a task",
      }),
      library: positiveWhole.max(1e5).default(100).meta({
        title: "size of the sentinel library",
        description: "How many pairs of claims of known truth are in stock",
      }),
      rotation: share.default(0.5).meta({
        title: "rotation rate of sentinels",
        description: "The share of the sentinel library, oldest first, that is replaced after each round",
      }),
      lag: whole.default(0).meta({
        title: "delay of new sentinels",
        description: "The further rounds until the truth of new claims comes out, and they can serve as sentinels",
      }),
      mismatch: real.default(0).meta({
        title: "mismatch of sentinel pairs",
        description:
          "An extra gap between the true and the false claim of each sentinel pair, on every declared feature",
      }),
      vaccination: share.default(0).meta({
        title: "chance of learning a sentinel",
        description: "The chance that one showing teaches the gates' operator a sentinel pair",
      }),
    },
  ),
});

export const sentinels: BuiltIn<typeof sections, "sentinels"> = {
  kind: "mechanism",
  name: "sentinels",
  description: "Tests the live gates on pairs of claims whose truth is known",
  sections,
  check: ({ sentinels }) => sentinels && checkLibrary(sentinels, "sentinels"),
  noEffect: [
    needsRounds(/^sentinels\.(rotation|lag|vaccination)/),
    {
      paths: /^sentinels\.lag/,
      when: ({ sentinels }) => sentinels?.rotation === 0,
      reason: "the library does not rotate",
    },
  ],
  sentence: (value) => `Pairs of claims of known truth are shown to the gates, ${value("sentinels.count")} a task.`,
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  design: (scenario) => scenario.sentinels?.count,
  compile(settings, plan): Mechanism {
    const library = new SentinelLibrary(settings);
    let burnIn: Rehearsal | undefined;
    return {
      attach: (task) => scorePairs(task, settings),
      init(state, key): void {
        // The mechanisms after this one have no state yet.
        burnIn ??= plan.rehearsal("earlier");
        library.stock(state, key, burnIn);
      },
      observe: (task) => library.observe(task),
      update: (state, round) => library.update(state, round),
    };
  },
};
