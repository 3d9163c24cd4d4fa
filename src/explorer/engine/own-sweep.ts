import { spread } from "../../kernel/spread.js";
import { valueWords } from "../../report/labels.js";
import { isNamingPath } from "../../scenario/key-terms.js";
import type { Tree } from "../../scenario/override.js";
import { sampledPaths } from "../../scenario/sampled-axes.js";
import { expandSweep } from "../../scenario/sweep.js";
import { MOST_POINTS } from "./limits.js";

/** An axis of the scenario's own sweep, which the page turns into a control. */
export interface OwnAxis {
  /** The control's id: the path of an axis of single values, or else `sweep.K`. */
  readonly id: string;
  /** The path whose label it takes. */
  readonly named: string;
  readonly paths: readonly string[];
  /** For each position, the paths and their values. */
  readonly levels: readonly Tree[];
  readonly labels: readonly string[];
  /** Where the control stands at first. */
  readonly start: number;
  readonly isChoice: boolean;
  /** Set for a path of a sampled design, whose values are no curve. */
  readonly sampled?: true;
}

const LONGEST_LABEL = 60;

export function ownAxes(section: unknown): OwnAxis[] {
  const drawn = sampledPaths(section);
  return expandSweep(section).axes.flatMap((axis, k): OwnAxis[] => {
    const positions = spread([...Array(axis.length).keys()], MOST_POINTS);
    const levels = positions.map((at) => Object.fromEntries(axis.at(at).map((value, own) => [axis.paths[own], value])));
    const axisOf = (paths: readonly string[], id: string, own: Tree[]): OwnAxis => {
      const named = paths.find(isNamingPath) ?? paths[0];
      const values = own.map((level) => level[named]);
      const isChoice = paths.length > 1 || values.some((value) => typeof value === "object");
      const words = values.map((value) => valueWords(value));
      const isClear = new Set(words).size === words.length && words.every(({ length }) => length <= LONGEST_LABEL);
      return {
        ...{ id: isChoice ? id : named, named, paths, levels: own, isChoice },
        labels: isClear ? words : words.map((word, at) => `${at + 1}: ${word.slice(0, LONGEST_LABEL)}`),
        start: values.every((value) => typeof value === "number") ? own.length >> 1 : 0,
      };
    };
    if (!drawn.includes(axis.paths[0])) return [axisOf(axis.paths, `sweep.${k}`, levels)];
    return axis.paths.map((path, own) => {
      const alone = levels.map((level) => ({ [path]: level[path] }));
      return { ...axisOf([path], `sweep.${k}.${own}`, alone), sampled: true };
    });
  });
}
