import type { BuiltIn } from "../../engine/mechanism.js";
import { AGENDA, Exclusion } from "../../records/task-record.js";
import { needsClaims } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";

const Purpose = { subQuestion: 8 };

const sections = ({ defaulted, share, positiveWhole }: Fields) => ({
  agenda: defaulted(
    { title: "agenda", description: "Which of a task's sub-questions may be raised" },
    {
      subQuestions: positiveWhole.max(1000).default(10).meta({
        title: "number of sub-questions",
        description: "How many sub-questions a task has. Each source of evidence belongs to one",
      }),
      coverage: share.default(1).meta({
        title: "coverage of the agenda",
        description: "The share of sub-questions that are on the agenda. A claim on any other is not admitted",
      }),
    },
  ),
});

/** The agenda covers some of a task's sub-questions. An agent who may propose adds those of its own claims. */
export const agenda: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "agenda",
  description: "Leaves some of a task's sub-questions off the agenda",
  sections,
  noEffect: [
    needsClaims(/^agenda/),
    {
      paths: /^(agenda\.subQuestions|agents\.\d+\.propose)/,
      when: ({ agenda }) => agenda.coverage === 1,
      reason: "the agenda covers everything (agenda.coverage is 1)",
    },
  ],
  sentence: (value) =>
    `The agenda covers a share of ${value("agenda.coverage")} of the sub-questions. Claims on the others are not admitted.`,
  used: (scenario) => scenario.agenda.coverage < 1,
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile: () => ({
    attach(task): void {
      const { plan, record, item, phases } = task;
      const { subQuestions, coverage } = plan.scenario.agenda;
      const { voiced, author, origin, exclusion } = record.claims;
      const covered = new Uint8Array(subQuestions);
      const question = new Int32Array(plan.slots.count);
      phases.voiced.push(() => {
        const { repair } = task.intervention;
        if (repair?.gate === AGENDA) return;
        // Origins are spread evenly over the sub-questions, so covering the first ones loses no generality. A
        // fractional number is rounded at random.
        covered.fill(0).fill(1, 0, Math.floor(coverage * subQuestions + item.uniform(Purpose.subQuestion, 0, 1)));
        for (let row = 0; row < question.length; row++) {
          // Twins share a sub-question, as they share all else.
          const first = row < plan.slots.readings ? origin[row] : row - ((row - plan.slots.readings) % 2);
          question[row] = item.below(subQuestions, Purpose.subQuestion, Math.max(0, record.claims.source[first]), 0);
          if (voiced[row] && (plan.agents.propose[author[row]] || repair?.propose === author[row]))
            covered[question[row]] = 1;
        }
        for (let row = 0; row < question.length; row++) {
          if (voiced[row] && !covered[question[row]]) exclusion[row] = Exclusion.offAgenda;
        }
      });
    },
  }),
};
