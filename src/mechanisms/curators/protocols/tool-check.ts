import type { BuiltIn, Mechanism } from "../../../engine/mechanism.js";
import type { Protocol, ProtocolExtension } from "../../../engine/protocols/protocol.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { decidesBy } from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";
import { weightParams } from "./fixed-weights.js";
import { nested } from "./routes.js";

const Purpose = { toolCheck: 15 };

/** The tool's result stands. Where it has none, a weighted vote stands provisionally. */
export const toolCheck: ProtocolExtension = {
  kind: "protocol",
  name: "tool-check",
  description: "A tool's result stands; without one, a weighted vote",
  params: weightParams,
  compile(_, context): Protocol {
    const fallback = nested(context, "weighted");
    return {
      needs: ["dossier"],
      decide(view, out): void {
        const { check, checkAccuracy } = view.dossier;
        if (check === NO_ANSWER) {
          fallback.decide(view, out);
          out.curation.ruling.status = "provisional";
          return;
        }
        out.answer = check;
        out.logOdds.fill(0);
        out.probabilities.fill((1 - checkAccuracy) / (view.options - 1));
        out.probabilities[check] = checkAccuracy;
      },
    };
  },
};

const sections = ({ section, share }: Fields) => ({
  toolCheck: section(
    { title: "checking tool", description: "The tool that the protocol `tool-check` asks" },
    {
      accuracy: share.gt(0).default(0.95).meta({
        title: "accuracy of the checking tool",
        description: "The chance that the checking tool's result is right",
      }),
      coverage: share.default(1).meta({
        title: "coverage of the checking tool",
        description: "The share of tasks on which the checking tool has a result",
      }),
    },
  ),
});

/** Files the tool's fallible result, and charges one query if a decision rests on it. */
export const checkingTool: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "checking-tool",
  description: "Files a tool's fallible result, and charges for its use",
  sections,
  noEffect: [
    {
      paths: /^toolCheck/,
      when: (scenario) => !decidesBy(scenario, "tool-check"),
      reason: "no protocol asks the tool",
    },
  ],
  used: (_, needs) => needs.has("dossier"),
  traits: () => ({ allowsPanel: true }),
  compile: (_, { scenario, options }): Mechanism => ({
    attach(task): void {
      const { accuracy = 0.95, coverage = 1 } = scenario.toolCheck ?? {};
      const { record, item, phases } = task;
      const { dossier, ruling } = record.curation;
      const asked = ({ protocol }: { protocol: string }): boolean => protocol === toolCheck.name;
      let paid = false;
      dossier.checkAccuracy = accuracy;
      phases.drawn.push(() => {
        paid = false;
      });
      phases.deciding.push(() => {
        const affordable = paid || task.purse.affords(scenario.costs.query);
        const miss =
          item.uniform(Purpose.toolCheck, 0, 0) < accuracy ? 0 : 1 + item.below(options - 1, Purpose.toolCheck, 0, 1);
        dossier.check =
          affordable && item.uniform(Purpose.toolCheck, 0, 2) < coverage ? (record.truth + miss) % options : NO_ANSWER;
      });
      phases.ruled.push(() => {
        if (!paid && (asked(ruling) || ruling.sites.some(asked))) paid = task.purse.spend(scenario.costs.query);
      });
    },
  }),
};
