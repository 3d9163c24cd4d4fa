import { isDeepStrictEqual } from "node:util";
import type { Experiment } from "../../experiment/studies.js";
import { InputError, unlessRefused } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import { whyInert } from "../../scenario/inert.js";
import { stepsOf } from "../../scenario/override.js";
import type { PathSettings } from "../../scenario/power-schema.js";
import type { Setup } from "../../session/setup.js";
import { clamp } from "../../stats/clamp.js";
import { experimentOf, powerUses, settingsOf } from "./experiment.js";

const AT = ["power", "solveFor"];
/** Keys that say how a design is studied, and not what it is. */
const NOT_OF_THE_DESIGN =
  /^(seed|replicates|measures|threshold|calibration|power(?!\.(control|treatment|factors|alpha|(also\.\d+\.)?margin)(\.|$)))(\.|$)/;

/** The values that `solveFor` may try, as places from 0, at `from`, to `span`. */
interface Track {
  readonly span: number;
  readonly whole: boolean;
  valueAt(place: number): number;
  cellAt(place: number): Cell;
}

/** Throws if the path cannot be searched, or could not matter. */
export function trackOf({ design, plans }: Setup, cell: Cell, settings: PathSettings): Track {
  const { path, from, to } = settings;
  const fault = (key: string, message: string): InputError => new InputError(message, [...AT, key]);
  const { unit, budget, sizes, maxSize } = settingsOf(cell.scenario);
  if (from === to) throw fault("to", "must differ from from");
  if (settings.size === undefined && budget === undefined) {
    throw fault("size", `is missing; give the ${unit} per arm, or a power.budget to spend`);
  }
  if (sizes) throw new InputError("can have no effect: power.solveFor fixes the size", ["power", "sizes"]);
  if (maxSize !== undefined && (settings.size ?? 0) > maxSize)
    throw fault("size", `is above power.maxSize, ${maxSize}`);
  if (NOT_OF_THE_DESIGN.test(path)) throw fault("path", `${path} is no part of the design`);
  if (Object.hasOwn(cell.values, path)) throw fault("path", `${path} is swept too`);
  if (unit === "tasks" && ["rounds", "tasks.count"].includes(path)) {
    throw fault("path", `${path} can have no effect unless power.unit is replicates`);
  }

  const under = (value: number): Cell => design.cellUnder(cell.index, { at: AT, overrides: { [path]: value } });
  const ends = [from, to].map(under);
  const [first, last] = ends.map((end) => experimentOf(end, plans));
  if (isDeepStrictEqual(simulated(first), simulated(last)))
    throw fault("path", `${path} can have no effect: every arm sets it`);
  const inArm = path.replace(/^power\.(control|treatment|factors\.[^.]+\.levels\.[^.]+)\./, "");
  const idle = ends.flatMap(({ arms }) =>
    arms.map((arm) => whyInert(arm, stepsOf(arm, inArm), plans.registry, powerUses(plans))),
  );
  if (idle.every(Boolean)) throw fault("path", `${path} can have no effect: ${idle[0]}`);

  const range = Math.abs(to - from);
  const counts =
    !unlessRefused(() => under(from + (to - from) / range / 2)) && Number.isInteger(from) && Number.isInteger(to);
  const step = settings.step ?? (counts ? 1 : undefined);
  if (step !== undefined && step > range) throw fault("step", "is longer than the range");
  if (counts && !Number.isInteger(step)) throw fault("step", `must be a whole number, as ${path} is`);
  const digits = step === undefined ? clamp(5 - Math.floor(Math.log10(range)), 0, 100) : 12;
  const valueAt = (place: number): number =>
    Number((from + Math.sign(to - from) * place * (step ?? 1)).toFixed(digits));
  return {
    span: step === undefined ? range : Math.floor(range / step + 1e-9),
    whole: step !== undefined,
    valueAt,
    cellAt: (place) => under(valueAt(place)),
  };
}

function simulated({ arms, ...analysis }: Experiment): object {
  return { ...analysis, arms: arms.map(({ scenario }) => ({ ...scenario, power: undefined })) };
}
