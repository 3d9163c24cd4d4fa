import type { BuiltIn } from "../../engine/mechanism.js";
import { TASK_TYPES } from "../../records/curators/dossier.js";
import { ignoresRecords, onlyAnswers } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";
import type { Section } from "../../scenario/schema.js";
import { cumulativeShares } from "../../stats/sums.js";

const Purpose = { context: 14 };

/** These also hold where a dossier is kept for a scenario without the section. */
const DEFAULTS = { types: { summary: 1 }, languages: { any: 1 }, sourceTypes: { any: 1 }, risk: 0.2 };

const someWeight = (weights: object): boolean => Object.values(weights).some((weight) => weight > 0);

function sections({ z, section, openShare, amount, label }: Fields) {
  const shares = z.record(label, amount).refine(someWeight, "needs a weight above 0");
  return {
    contexts: section(
      { title: "contexts of tasks", description: "What kinds of task come up, beside their domains" },
      {
        types: z
          .partialRecord(z.enum(TASK_TYPES), amount)
          .refine(someWeight, "needs a weight above 0")
          .default(DEFAULTS.types)
          .meta({
            title: "weight of a task type",
            description:
              "How often each type of task comes up, as a weight: existence, same-event, summary, classification or ranking",
          }),
        languages: shares.default(DEFAULTS.languages).meta({
          title: "weight of a language",
          description: "How often each language comes up in tasks, as a weight",
        }),
        sourceTypes: shares.default(DEFAULTS.sourceTypes).meta({
          title: "weight of a source type",
          description: "How often each type of source comes up in tasks, as a weight",
        }),
        risk: openShare
          .default(DEFAULTS.risk)
          .meta({ title: "mean risk of a task", description: "The mean of the tasks' risks" }),
      },
    ),
  };
}

export const contexts: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "contexts",
  description: "Draws each task's type, language, source type and risk",
  sections,
  noEffect: [
    {
      paths: /^contexts\./,
      when: (scenario) => onlyAnswers(scenario) && ignoresRecords(scenario) && !scenario.skills && !scenario.drift,
      reason: "no skill, protocol or group in measures depends on the context",
      unmeasured: true,
    },
  ],
  sentence: () => "Each task draws a type, a language, a type of source and a risk.",
  used: (scenario, needs) => scenario.contexts !== undefined || needs.has("dossier"),
  traits: () => ({ allowsPanel: true }),
  compile: (_, { scenario, layout }) => ({
    attach(task): void {
      const { types, languages, sourceTypes, risk }: Section<"contexts"> = scenario.contexts ?? DEFAULTS;
      const typeWeights = TASK_TYPES.map((type) => types[type] ?? 0);
      const shares = [typeWeights, Object.values(languages), Object.values(sourceTypes)].map(cumulativeShares);
      const uniform = (index: number): number => task.item.uniform(Purpose.context, 0, index);
      const pick = (index: number): number => shares[index].findIndex((share) => uniform(index) <= share);
      const { dossier } = task.record.curation;
      task.phases.drawn.push(() => {
        dossier.round = task.address.round;
        dossier.task = task.address.task;
        dossier.domain = task.record.domain;
        dossier.domainName = layout.domains[dossier.domain];
        dossier.type = pick(0);
        dossier.language = pick(1);
        dossier.sourceType = pick(2);
        // For uniform U, the mean of U^(1/m − 1) is m.
        dossier.risk = uniform(3) ** (1 / risk - 1);
      });
    },
  }),
};
