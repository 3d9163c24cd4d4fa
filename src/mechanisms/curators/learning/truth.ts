import type { BuiltIn } from "../../../engine/mechanism.js";
import type { TaskView } from "../../../engine/task-view.js";
import { ignoresRecords, onlyAnswers } from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";

const Purpose = { truthComesOut: 17 };

const sections = ({ section, share, whole }: Fields) => ({
  truth: section(
    { title: "feedback on the truth", description: "When the tasks' correct answers come out" },
    {
      share: share
        .default(1)
        .meta({ title: "share of truths revealed", description: "The share of tasks whose correct answer comes out" }),
      delay: whole.default(0).meta({
        title: "delay until the truth is known",
        description: "How many rounds it takes for a task's correct answer to come out",
      }),
    },
  ),
});

export const truth: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "truth",
  description: "Settles whether and when each task's truth comes out",
  sections,
  noEffect: [
    {
      paths: /^truth\./,
      when: (scenario) => onlyAnswers(scenario) && ignoresRecords(scenario),
      reason: "the protocol uses nothing that is learnt, and no group in measures looks at it",
      unmeasured: true,
    },
  ],
  sentence: () => "Right answers can come out between rounds, for the group to learn from.",
  used: ({ truth, reliability, scoring }) => Boolean(truth ?? reliability ?? scoring),
  compile: (_, { scenario }) => ({
    attach(task): void {
      const { share = 1, delay = 0 } = scenario.truth ?? {};
      task.phases.drawn.push(() => {
        const comesOut = task.item.uniform(Purpose.truthComesOut, 0, 0) < share;
        task.record.curation.truthAt = comesOut ? task.address.round + delay : Number.POSITIVE_INFINITY;
      });
    },
  }),
};

/** By the round after which they may be learnt from. */
export type Sealed<Lesson> = Record<number, Lesson[]>;

/** Holds back what a task teaches until its truth is out. */
export class Lessons<Lesson> {
  private fresh: [number, Lesson][] = [];

  /** Opens a replicate, and gives the store that belongs in its state. */
  open(): Sealed<Lesson> {
    this.fresh = [];
    return {};
  }

  note({ record, plan }: TaskView, lesson: () => Lesson): void {
    const { truthAt } = record.curation;
    if (truthAt + 1 < plan.scenario.rounds) this.fresh.push([truthAt, lesson()]);
  }

  /** Stores the round's lessons, and returns those whose truth is now known, oldest first. */
  due(sealed: Sealed<Lesson>, round: number): Lesson[] {
    for (const [truthAt, lesson] of this.fresh.splice(0)) {
      sealed[truthAt] ??= [];
      sealed[truthAt].push(lesson);
    }
    const due = sealed[round] ?? [];
    delete sealed[round];
    return due;
  }
}
