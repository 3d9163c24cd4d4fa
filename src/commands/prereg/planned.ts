import { isDeepStrictEqual } from "node:util";
import type { Plan } from "../../engine/plan.js";
import type { Experiment } from "../../experiment/studies.js";
import { groupBy } from "../../kernel/groups.js";
import type { InCell } from "../../report/cells.js";
import type { Content } from "../../report/document.js";
import type { Cell } from "../../scenario/design.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import type { Setup } from "../../session/setup.js";
import { designFactors, experimentOf, settingsOf } from "../power/experiment.js";
import type { Factor } from "../power/factors.js";
import type { ArmRow, EffectRow, PowerLists, RequiredRow } from "../power/rows.js";
import { settings } from "./markup.js";

/** The study that one cell of the scenario plans. */
export interface Planned {
  readonly cell: Cell;
  readonly power: PowerSettings;
  readonly factors: readonly Factor[];
  readonly experiment: Experiment;
  /** Per arm. */
  readonly plans: readonly Plan[];
  /** This cell's rows of what `power` found. */
  readonly results: {
    readonly required: RequiredRow;
    readonly effects: readonly EffectRow[];
    readonly arms: readonly ArmRow[];
  };
}

export function relativeSizes({ power: { allocation = {} }, experiment }: Planned): number[] {
  return experiment.arms.map(({ name }) => (Object.hasOwn(allocation, name) ? allocation[name] : 1));
}

export const isUnequal = (study: Planned): boolean => new Set(relativeSizes(study)).size > 1;

/** What a size counts, after its unit. */
export const perArm = (studies: readonly Planned[]): string =>
  studies.some(isUnequal) ? "in the largest arm" : "per arm";

/** Whether the figures allow for a pilot's sampling error. */
export const forecastsFromPilot = ({ results }: Planned): boolean => results.effects[0].simulationSe !== undefined;

/** The studies that the results describe: of a search for the cheapest only its winner, and at the values solved for. */
export function plannedStudies({ design, plans }: Setup, lists: PowerLists): Planned[] {
  const { designs, required, solved } = lists;
  const winner = designs.findIndex(({ cell }) => isDeepStrictEqual(cell, required[0].cell));
  const indices = winner >= 0 ? [winner] : [...required.keys()];
  return indices.map((index, k) => {
    const isOwn = ({ cell }: InCell): boolean => isDeepStrictEqual(cell, required[k].cell);
    const found = solved.find(isOwn);
    const cell = found
      ? design.cellUnder(index, { at: ["power", "solveFor"], overrides: { [found.path]: found.shownAt } })
      : design.cell(index);
    const { scenario } = cell;
    const factors = designFactors(scenario, plans);
    const experiment = experimentOf(cell, plans);
    return {
      cell,
      power: settingsOf(scenario),
      factors,
      experiment,
      plans: cell.arms.map((arm) => plans.plan(arm)),
      results: { required: required[k], effects: lists.effect.filter(isOwn), arms: lists.arms.filter(isOwn) },
    };
  });
}

/** The cells, in few words: by the swept values that single them out, or else one by one. */
export function cellsNamed(some: readonly Cell["values"][], all: readonly Cell["values"][]): string {
  const holds = (cell: Cell["values"], [path, value]: [string, unknown]): boolean =>
    JSON.stringify(cell[path]) === JSON.stringify(value);
  const common = Object.entries(some[0]).filter((entry) => some.every((cell) => holds(cell, entry)));
  const exact = all.filter((cell) => common.every((entry) => holds(cell, entry))).length === some.length;
  return exact ? settings(Object.fromEntries(common)) : some.map(settings).join("; ");
}

/** Each different text, with the cells it belongs to. */
export function groupCells<Text>(rows: readonly { cell: Cell["values"]; text: Text }[]): [Text, Cell["values"][]][] {
  return groupBy(rows, ({ text }) => JSON.stringify(text)).map((same) => [same[0].text, same.map(({ cell }) => cell)]);
}

/** A passage that is the same in every cell is written once. */
export function byCell(studies: readonly Planned[], write: (study: Planned) => Content): Content {
  const all = studies.map(({ cell }) => cell.values);
  const groups = groupCells(studies.map((study) => ({ cell: study.cell.values, text: write(study) })));
  return groups.map(([passage, cells]) => passage && [groups.length > 1 && `With ${cellsNamed(cells, all)}:`, passage]);
}
