import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../kernel/input-error.js";
import { label, overrides } from "./fields.js";
import { isTree, type Tree, valueAt } from "./override.js";
import { unpackPilot } from "./stored-pilot.js";

const pack = z.strictObject({
  readings: z.int().describe("The pack's `evidence.readings`"),
  reliability: z.number().describe("Its `evidence.reliability`"),
  kind: label.describe("Its `evidence.kind`"),
});

/** The section in which `calibrate` records how it fitted a scenario. */
export const calibration = z.strictObject({
  pilot: z
    .strictObject({
      files: z.array(label).describe("Its files"),
      agents: z.int().describe("Its number of agents"),
      items: z.int().describe("Its number of items"),
      answers: label.optional().describe("Its answers as numbers and its fit, packed. Forecasts are corrected by them"),
    })
    .optional()
    .describe("The log that was fitted"),
  fit: z
    .strictObject({
      verdict: z.enum(["good", "fair", "poor", "unknown"]).describe("How well the model forecast held-out items"),
      summary: z.string().describe("That verdict in a sentence, with its yardstick"),
    })
    .optional()
    .describe("How good the fit is. Commands repeat a poor one"),
  notes: z.array(z.string()).optional().describe("What the fit assumed, and where it misses the pilot"),
  chosen: z
    .array(
      z.strictObject({
        protocol: label.describe("Its `decision.protocol`"),
        agents: z.array(label).describe("The names of its agents"),
        turns: z.int().describe("Its `discussion.turns`"),
        luck: z.number().describe("By how much its accuracy on the pilot overstates that on new items"),
      }),
    )
    .optional()
    .describe("Designs that `choose` picked on the pilot. Their forecasts leave out the luck of being picked"),
  packs: z.array(pack).optional().describe("The packs with which the fitted signals give the pilot's accuracy"),
  fitted: overrides.optional().describe("The fitted values by path. One that has been edited since is not redrawn"),
  draws: z
    .union([z.array(overrides), z.literal("pilot")])
    .default([])
    .describe("The scenario as refitted to resamples of the pilot, each as overrides; or those in `pilot.answers`"),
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
