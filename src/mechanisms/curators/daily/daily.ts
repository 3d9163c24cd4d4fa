import type { BuiltIn, Mechanism } from "../../../engine/mechanism.js";
import { InputError } from "../../../kernel/input-error.js";
import { type DailyDesign, SCALES } from "../../../records/curators/candidate.js";
import type { Fields } from "../../../scenario/fields.js";
import type { Scenario, Section } from "../../../scenario/schema.js";
import { holdersOf } from "./holders.js";
import { Pipeline } from "./pipeline.js";

function sections({ z, section, share, amount, label, positiveWhole }: Fields) {
  const scales = z
    .strictObject({
      micro: amount.default(0).meta({
        title: "weight of the micro scale",
        description: "The weight of the micro scale in an event's importance",
      }),
      meso: amount.default(0).meta({
        title: "weight of the meso scale",
        description: "The weight of the meso scale in an event's importance",
      }),
      macro: amount.default(0).meta({
        title: "weight of the macro scale",
        description: "The weight of the macro scale in an event's importance",
      }),
    })
    .refine(({ micro, meso, macro }) => micro + meso + macro > 0, "needs a weight above 0");
  return {
    daily: section(
      {
        title: "daily selection of events",
        description: "Makes a round a day and a task an event, of which three are published",
      },
      {
        falseShare: share
          .default(0.2)
          .meta({ title: "share of false events", description: "The share of events that are false" }),
        reposts: amount
          .default(1)
          .meta({ title: "number of reposts", description: "The mean number of reposts of an event" }),
        schemes: positiveWhole.max(100).default(2).meta({
          title: "number of classification schemes",
          description: "How many schemes there are for classifying events",
        }),
        scales: scales
          .default({ micro: 1, meso: 1, macro: 1 })
          .meta({ title: "weighting of the scales", description: "The scales' weights in an event's importance" }),
        proof: share.default(0.8).meta({
          title: "standard of proof",
          description: "The probability that the protocol must give a challenged event",
        }),
        sites: z.record(label, scales).optional().meta({
          title: "sites' weighting of the scales",
          description: "Each named site's own weights of the scales in an event's importance",
        }),
      },
    ),
  };
}

export const daily: BuiltIn<typeof sections, "daily"> = {
  kind: "mechanism",
  name: "daily",
  description: "A round is a day, and a task an event that may be among its three",
  sections,
  sentence: () => "A round is a day and a task an event, and three events are published each day.",
  traits: () => ({ asksEveryone: true }),
  // The events of a day compete for its three places.
  sequential: () => true,
  design,
  compile(settings, { scenario }): Mechanism {
    if (scenario.roles?.judge) {
      throw new InputError("in the daily pipeline decision.protocol decides; set it to judge", ["roles", "judge"]);
    }
    const holders = holdersOf(scenario);
    return {
      attach(task): void {
        const pipeline = new Pipeline(task, settings, holders);
        task.phases.drawn.push(() => pipeline.prepare());
        task.phases.deciding.push(() => pipeline.seekDissent());
        task.phases.closed.push(() => pipeline.settle());
      },
    };
  },
};

function design(scenario: Scenario): DailyDesign {
  const { proof, scales, sites = {} } = scenario.daily as Section<"daily">;
  const weightsOf = (given: Section<"daily">["scales"]): number[] => SCALES.map((scale) => given[scale]);
  const names = Object.keys(scenario.sites ?? sites);
  const stray = Object.keys(sites).find((name) => !names.includes(name));
  if (stray !== undefined) throw new InputError(`the sites are ${names.join(", ")}`, ["daily", "sites", stray]);
  const own = new Map(Object.entries(sites));
  const outlets = [[null, scales] as const, ...names.map((name) => [name, own.get(name) ?? scales] as const)];
  return { proof, outlets: outlets.map(([site, given]) => ({ site, weights: weightsOf(given) })) };
}
