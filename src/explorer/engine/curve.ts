import { InputError, unlessRefused } from "../../kernel/input-error.js";
import type { Control, Curve, Question } from "../messages.js";
import { MOST_POINTS } from "./limits.js";
import { type Setting, type Settings, textOf, valueIn } from "./settings.js";

const USUAL_POINTS = 6;

/** The scenario's longest axis of numbers, or else its first control. */
export function usualCurve({ axes }: Settings, featured: readonly string[]): string {
  const ofNumbers = axes.filter(({ id, levels }) => typeof levels[0][id] === "number");
  return ofNumbers.toSorted((a, b) => b.levels.length - a.levels.length)[0]?.id ?? featured[0] ?? "";
}

function usualTexts({ id, options, slider }: Control, settings: Settings): string[] {
  const axis = settings.axes.find((own) => own.id === id && !own.isChoice && !own.sampled);
  if (axis) return axis.levels.map((level) => textOf(level[id]));
  if (options) return options.map(({ text }) => text).slice(0, MOST_POINTS);
  if (!slider) return [];
  const { min, max, step } = slider;
  // The points are round numbers. A count steps by an even number, so that a vote's ties make no zigzag.
  const rough = (max - min) / USUAL_POINTS;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const stride = Math.max(step, unit * ([1, 2, 4, 5].find((own) => own * unit >= 0.6 * rough) ?? 10));
  const first = step === 1 ? Math.max(min, /count$/.test(id) ? 1 : min) : Math.ceil(min / stride) * stride;
  const count = Math.floor((max - first) / stride + 1e-9) + 1;
  return Array.from({ length: count }, (_, k) => `${Number((first + k * stride).toFixed(10))}`);
}

/** The sweep of one control, with the others as they stand. */
export function curveOf(
  control: Control,
  { edits, values }: Question,
  settings: Settings,
): { curve: Omit<Curve, "commands">; setting: Setting } {
  const { id, title, options } = control;
  const others = edits.filter(([own]) => own !== id);
  const isValid = (text: string): boolean => !!unlessRefused(() => settings.settingOf([...others, [id, text]]));
  const given = values.trim() === "" ? undefined : valueIn(`[${values}]`, id);
  const texts = Array.isArray(given) ? [...new Set(given.map(textOf))] : usualTexts(control, settings).filter(isValid);
  if (texts.length < 2 || texts.length > MOST_POINTS) {
    throw new InputError(`A curve takes from 2 to ${MOST_POINTS} different values, with commas between them`);
  }
  // A control that was moved wins over a level's own value of its path, as it does in the estimate.
  const moved = new Set(others.map(([own]) => own));
  const whole = texts.map((text) => Object.entries(settings.overridesOf(id, text)));
  const levels = whole.map((level) => Object.fromEntries(level.filter(([path]) => !moved.has(path))));
  const varied = Object.keys(levels[0]).length;
  if (varied === 0) throw new InputError("Other controls hold all that this one sets. Reset one of them");
  const held = varied < whole[0].length ? ["The controls that were moved keep their values at every point."] : [];
  const setting = settings.settingOf(others, levels);
  const places = texts.map(Number);
  return {
    setting,
    curve: {
      ...{ id, title, values: texts.join(", ") },
      labels: texts.map((text) => options?.find((own) => own.text === text)?.label ?? text),
      places: !options && places.every(Number.isFinite) ? places : undefined,
      notes: [
        ...held,
        ...others.flatMap(([own]) => setting.idle.get(own)?.replace(/^option set /, "Left out of this curve, ") ?? []),
      ],
    },
  };
}
