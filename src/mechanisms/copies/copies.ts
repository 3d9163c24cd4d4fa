import type { BuiltIn } from "../../engine/mechanism.js";
import { READING_COST } from "../../records/belief-record.js";
import { anyAgent, anyOtherUpdate, asks, needsClaims, needsMeasure } from "../../scenario/conditions.js";
import type { Fields } from "../../scenario/fields.js";
import { LIMITS } from "../../scenario/limits.js";
import type { Tree } from "../../scenario/override.js";
import { BeliefProbe } from "./belief-probe.js";
import { CopyReader } from "./copy-reader.js";

/** What the measure `copies` assumes of a scenario without the section. */
const DEFAULTS = {
  statements: 1,
  documents: { duplicate: 0, republication: 0, summary: 0 },
  recognition: { duplicate: 0.95, republication: 0.8, summary: 0.5 },
  declaration: 0,
  overreach: 0,
  cost: READING_COST.byDefault,
};

function sections({ z, section, defaulted, share, whole, positiveWhole }: Fields) {
  const documents = whole.max(LIMITS.readings);
  return {
    copies: section(
      { title: "copies of evidence", description: "Logs in which evidence is repeated, for the measure `copies`" },
      {
        statements: positiveWhole.max(LIMITS.readings).default(DEFAULTS.statements).meta({
          title: "number of times evidence is stated",
          description: "How often each piece of evidence is stated, with its source shown",
        }),
        documents: defaulted(
          { title: "copied documents", description: "Further copies of each piece of evidence, by kind" },
          {
            duplicate: documents.default(DEFAULTS.documents.duplicate).meta({
              title: "number of duplicates",
              description: "How many duplicates there are of each piece of evidence",
            }),
            republication: documents.default(DEFAULTS.documents.republication).meta({
              title: "number of republications",
              description: "How many republications there are of each piece of evidence",
            }),
            summary: documents.default(DEFAULTS.documents.summary).meta({
              title: "number of summaries",
              description: "How many summaries there are of each piece of evidence",
            }),
          },
        ),
        recognition: defaulted(
          {
            title: "recognition of copies",
            description: "The chance that a document's source is recognised. Otherwise it counts as a new source",
          },
          {
            duplicate: share.default(DEFAULTS.recognition.duplicate).meta({
              title: "recognition of duplicates",
              description: "The chance that a duplicate's source is recognised",
            }),
            republication: share.default(DEFAULTS.recognition.republication).meta({
              title: "recognition of republications",
              description: "The chance that a republication's source is recognised",
            }),
            summary: share.default(DEFAULTS.recognition.summary).meta({
              title: "recognition of summaries",
              description: "The chance that a summary's source is recognised",
            }),
          },
        ),
        declaration: share.default(DEFAULTS.declaration).meta({
          title: "effect of declaring copies",
          description: "The share of each agent's `copyWeight` that telling it about copies removes",
        }),
        overreach: share.default(DEFAULTS.overreach).meta({
          title: "chance of a false copy alarm",
          description:
            "Once agents are told about copies: the chance that evidence which agrees with an earlier piece is taken for a copy",
        }),
        cost: z.number().min(READING_COST.least).max(READING_COST.most).default(DEFAULTS.cost).meta({
          title: "cost of one more piece of evidence",
          description: "The price of one more piece of evidence, for the stopping rule",
        }),
      },
    ),
  };
}

/** The copies in the agents' own packs, the declaration, and the probe of what each agent then believes. */
export const copies: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "copies",
  description: "Restates the pieces of evidence that each agent holds, and probes what the agent then believes",
  sections,
  noEffect: [
    needsClaims(/^copies/),
    {
      paths: /^copies\.statements/,
      when: (scenario) =>
        !anyOtherUpdate(scenario) && !anyAgent(scenario, ({ copyWeight }) => copyWeight) && !asks(scenario, "copies"),
      reason: "every copyWeight is 0",
    },
    needsMeasure(/^copies\.cost/, "copies"),
    { paths: /^copies\.overreach/, when: ({ copies }) => !copies?.declaration, reason: "there is no declaration" },
    {
      paths: /^copies\.recognition\./,
      when: ({ copies }, [, , kind]) => !(copies?.documents as Tree | undefined)?.[kind],
      reason: "there are no such documents",
    },
  ],
  sentence: () => "Readings may reach an agent more than once, restated or copied into documents.",
  used: (scenario, needs) => scenario.copies !== undefined || needs.has("beliefs"),
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile: (_, { scenario, needs }) => ({
    attach(task): void {
      const settings = scenario.copies ?? DEFAULTS;
      const reader = new CopyReader(task, settings);
      if (scenario.copies !== undefined) task.phases.drawn.push(() => reader.read());
      if (!needs.has("beliefs")) return;
      const probe = new BeliefProbe(task, reader, settings.cost);
      task.phases.closed.push(() => probe.ask());
    },
  }),
};
