import type { BuiltIn, Mechanism } from "../../../engine/mechanism.js";
import { InputError } from "../../../kernel/input-error.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import type { Fields } from "../../../scenario/fields.js";

const sections = ({ section, share, amount }: Fields) => ({
  abstention: section(
    { title: "abstention by the group", description: "Lets any protocol withhold a close answer" },
    {
      margin: share.default(0.2).meta({
        title: "lead needed to answer",
        description: "The group's answer is withheld if its probability leads the next by less than this",
      }),
      loss: amount
        .default(0.3)
        .meta({ title: "loss for not answering", description: "The loss of a task that ends unanswered" }),
    },
  ),
});

/** Charges the stated loss for a task left unanswered. The comparator does the withholding. */
export const abstention: BuiltIn<typeof sections, "abstention"> = {
  kind: "mechanism",
  name: "abstention",
  description: "Charges the stated loss for a task left unanswered",
  needs: ["dossier"],
  sections,
  sentence: (value) =>
    `An answer that leads by less than ${value("abstention.margin")} is withheld, at a loss of ${value("abstention.loss")}.`,
  traits: () => ({ allowsPanel: true }),
  compile({ loss }, { layout }): Mechanism {
    if (loss > layout.worstLoss) {
      throw new InputError(`must be at most ${layout.worstLoss}, the loss of the worst answer`, ["abstention", "loss"]);
    }
    return {
      attach({ record, phases }): void {
        phases.closed.push(() => {
          if (record.answer === NO_ANSWER) record.loss = loss;
        });
      },
    };
  },
};
