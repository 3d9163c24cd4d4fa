import type { BuiltIn } from "../../engine/mechanism.js";
import { Exclusion } from "../../records/task-record.js";
import { asks } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";
import { Losses } from "./losses.js";

const sections = ({ defaulted, share }: Fields) => ({
  bookkeeping: defaulted(
    { title: "record keeping", description: "What the record of a decision loses" },
    {
      lostSources: share
        .default(0)
        .meta({ title: "chance of losing a source", description: "The chance that a claim's source is not on record" }),
      lostEdits: share.default(0).meta({
        title: "chance of losing an edit's author",
        description: "The chance that the author of a change of answer is not on record",
      }),
      lostReasons: share.default(0).meta({
        title: "chance of losing a reason",
        description: "The chance that the reason for an exclusion is not on record",
      }),
    },
  ),
});

/** Writes the task down, losing entries as the scenario's `bookkeeping` says. */
export const accounts: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "accounts",
  description: "Keeps the books of each task, and loses some entries",
  sections,
  noEffect: [
    {
      paths: /^bookkeeping/,
      when: (scenario) => !asks(scenario, "fidelity", "ledger") && !scenario.ledger,
      reason: "only the ledger and the measure fidelity read it",
    },
  ],
  used: (_, needs) => needs.has("accounts"),
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile: () => ({
    attach(task): void {
      const { plan, record, phases } = task;
      const { voiced, exclusion, author } = record.claims;
      const hearsAppeals = Number(plan.scenario.dormancy?.wakeOn.includes("appeal") ?? false);
      const book = record.accounts;
      const losses = new Losses(task);
      phases.closed.push(() => {
        book.claims = book.sourced = book.edits = book.attributed = 0;
        book.exclusions = book.reasoned = book.appealable = 0;
        for (let claim = 0; claim < voiced.length; claim++) {
          if (!voiced[claim]) continue;
          const sourced = +!losses.source(claim);
          book.claims++;
          book.sourced += sourced;
          if (exclusion[claim] === Exclusion.none) continue;
          // A claim that nobody reported was never ruled on, so there is no reason to write down.
          const reasoned = exclusion[claim] === Exclusion.unreported ? 0 : +!losses.reason(claim);
          book.exclusions++;
          book.reasoned += reasoned;
          book.appealable += reasoned & sourced & (hearsAppeals | plan.agents.veto[author[claim]]);
        }
        for (let agent = 0; agent < plan.agents.count; agent++) {
          if (record.finalStances[agent] === record.firstStances[agent]) continue;
          book.edits++;
          book.attributed += +!losses.edit(agent);
        }
      });
    },
  }),
};
