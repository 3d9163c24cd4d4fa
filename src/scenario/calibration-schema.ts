import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../kernel/input-error.js";
import { label, overrides } from "./fields.js";
import { isTree, type Tree, valueAt } from "./override.js";
import { unpackPilot } from "./stored-pilot.js";

const pack = z.strictObject({
  readings: z.int().meta({
    title: "fitted amount of evidence",
    description: "The `evidence.readings` of this fit: the pieces of evidence that each agent holds",
  }),
  reliability: z.number().meta({
    title: "fitted reliability of evidence",
    description: "The `evidence.reliability` of this fit: the chance that a source is correct",
  }),
  kind: label.meta({
    title: "fitted kind of evidence",
    description: "The `evidence.kind` of this fit: whether evidence supports an option or rules one out",
  }),
});

/** The section in which `calibrate` records how it fitted a scenario. */
export const calibration = z.strictObject({
  pilot: z
    .strictObject({
      files: z.array(label).meta({ title: "list of pilot files", description: "The files of the pilot log" }),
      agents: z
        .int()
        .meta({ title: "number of agents in the pilot", description: "How many agents the pilot log has" }),
      items: z.int().meta({ title: "number of items in the pilot", description: "How many items the pilot log has" }),
      answers: label.optional().meta({
        title: "record of the pilot's answers",
        description: "The pilot's answers as numbers and its fit, packed. Forecasts are corrected by them",
      }),
    })
    .optional()
    .meta({ title: "pilot log", description: "The log that was fitted" }),
  fit: z
    .strictObject({
      verdict: z
        .enum(["good", "fair", "poor", "unknown"])
        .meta({ title: "verdict on the fit", description: "How well the model forecast held-out items" }),
      summary: z
        .string()
        .meta({ title: "summary of the fit", description: "The verdict on the fit in a sentence, with its yardstick" }),
    })
    .optional()
    .meta({
      title: "quality of the fit",
      description: "How well the model fits the pilot. Commands repeat the verdict if it is poor",
    }),
  notes: z
    .array(z.string())
    .optional()
    .meta({ title: "notes on the fit", description: "What the fit assumed, and where it misses the pilot" }),
  chosen: z
    .array(
      z.strictObject({
        protocol: label.meta({
          title: "protocol of a chosen design",
          description: "The `decision.protocol` of a design picked on the pilot",
        }),
        agents: z.array(label).meta({
          title: "agents of a chosen design",
          description: "The names of the agents in a design picked on the pilot",
        }),
        turns: z.int().meta({
          title: "turns of a chosen design",
          description: "The `discussion.turns` of a design picked on the pilot",
        }),
        luck: z.number().meta({
          title: "luck of a chosen design",
          description: "By how much the design's accuracy on the pilot overstates that on new items",
        }),
      }),
    )
    .optional()
    .meta({
      title: "list of chosen designs",
      description: "Designs that `choose` picked on the pilot. Their forecasts leave out the luck of being picked",
    }),
  packs: z.array(pack).optional().meta({
    title: "list of fitted evidence settings",
    description: "The settings of `evidence` with which the fitted signals give the pilot's accuracy",
  }),
  fitted: overrides.optional().meta({
    title: "fitted value",
    description: "The fitted values by path. One that has been edited since is not redrawn",
  }),
  draws: z
    .union([z.array(overrides), z.literal("pilot")])
    .default([])
    .meta({
      title: "list of bootstrap refits",
      description: "The scenario as refitted to resamples of the pilot, each as overrides; or those in `pilot.answers`",
    }),
});

export type CalibrationSection = z.output<typeof calibration>;

export function drawsOf({ draws, pilot }: CalibrationSection): readonly Tree[] {
  if (draws !== "pilot") return draws;
  if (pilot?.answers) return unpackPilot(pilot.answers).draws;
  throw new InputError("calibration.draws: is `pilot`, but calibration.pilot.answers is missing");
}

const OF_AGENT = /^agents\.(\d+)\.(.+)$/;

/** A value that was fitted as a whole, such as an accuracy by domain, is also fitted in each of its parts. */
function withParts(values: Tree): Tree {
  const parts = Object.entries(values).flatMap(([path, value]) =>
    isTree(value) ? Object.entries(value).map(([key, part]) => [`${path}.${key}`, part]) : [],
  );
  return { ...values, ...Object.fromEntries(parts) };
}

/**
 * Removes from `calibration` each fitted value that the user has since edited, so that no bootstrap draw replaces the
 * edit. Agents are matched by name, so they can be removed or put in another order.
 */
export function forgetEdited(input: Tree): Tree {
  if (input.calibration === undefined) return input;
  const { data } = calibration.safeParse(input.calibration);
  if (!data?.fitted) return input;
  const { fitted } = data;
  const names = Array.isArray(input.agents) ? input.agents.map((group) => valueAt(group, ["name"])) : [];
  function standing(values: Tree): Tree {
    const entries = Object.entries(values).flatMap(([path, value]) => {
      if (!Object.hasOwn(fitted, path)) return [[path, value]];
      const [, position, key] = OF_AGENT.exec(path) ?? [];
      const name = key && fitted[`agents.${position}.name`];
      const now = name ? `agents.${names.indexOf(name)}.${key}` : path;
      return isDeepStrictEqual(valueAt(input, now.split(".")), fitted[path]) ? [[now, value]] : [];
    });
    return Object.fromEntries(entries);
  }
  const draws = drawsOf(data).map(standing);
  const drawn = draws.some((draw) => Object.keys(draw).length > 0);
  const kept = isDeepStrictEqual(draws, drawsOf(data)) ? data.draws : draws;
  return { ...input, calibration: { ...data, fitted: withParts(standing(fitted)), draws: drawn ? kept : [] } };
}
