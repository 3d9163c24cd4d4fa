import type { Cells } from "../../report/cells.js";
import { apart } from "../../report/comparisons.js";
import { LEVEL, listed, stated } from "../../report/format.js";
import { capitalised } from "../../report/labels.js";
import type { Effect, Shape, Stretch } from "../../report/summary/effects.js";

const VERBS: Record<Shape, string> = {
  rises: "rises",
  falls: "falls",
  peaks: "rises and then falls",
  dips: "falls and then rises",
  wavers: "both rises and falls",
  differs: "differs",
  level: "is not shown to change",
};

/** The shapes that an effect shows, each with its stretches, the commonest first. Level stretches are left out. */
function shapesOf({ stretches }: Effect): [Shape, Stretch[]][] {
  return (Object.keys(VERBS) as Shape[])
    .map((shape): [Shape, Stretch[]] => [shape, stretches.filter((own) => own.shape === shape)])
    .filter(([shape, own]) => shape !== "level" && own.length > 0)
    .sort(([, a], [, b]) => b.length - a.length);
}

/** What the axes do, to follow a metric's name: "rises with the number of agents, and falls with the noise". */
export function effectClauses(effects: readonly Effect[]): string {
  const level = effects.filter((effect) => shapesOf(effect).length === 0);
  const clauses = effects.filter((effect) => !level.includes(effect)).map(effectClause);
  const names = level.map(({ axis }) => `the ${axis.name}`);
  if (level.length > 0) clauses.push(`${VERBS.level} with ${listed(names, "or")}`);
  return clauses.length > 1 ? `${clauses.slice(0, -1).join(", ")}, and ${clauses.at(-1)}` : clauses[0];
}

function effectClause(effect: Effect): string {
  const { axis, stretches } = effect;
  const shapes = shapesOf(effect);
  if (shapes.length > 1) return `can rise or fall with the ${axis.name}`;
  const [[shape, own]] = shapes;
  const extent = own.length < stretches.length ? " in some settings" : "";
  // The highest of many levels may lead the next by noise alone, so only one of two is named.
  const leaders = new Set(own.map(({ telling }) => axis.labelOf(telling[1])));
  if (shape === "differs" && axis.labels.length === 2 && leaders.size === 1) {
    const [low, high] = own[0].telling.map(axis.labelOf);
    return `is higher where the ${axis.name} is ${high} than where it is ${low}${extent}`;
  }
  return `${VERBS[shape]} with the ${axis.name}${extent}`;
}

/** The numbers behind an effect at one typical setting of the other axes, and how far it holds at the rest. */
export function effectSentence(effect: Effect, cells: Cells, digits: number, isFirst: boolean): string {
  const { axis, stretches } = effect;
  const shapes = shapesOf(effect);
  const change = ({ telling }: Stretch): number => Math.abs(telling[1].estimate - telling[0].estimate);
  const typical = (shapes[0]?.[1] ?? stretches).toSorted((a, b) => change(a) - change(b));
  const { telling } = typical[typical.length >> 1];
  for (const row of telling) cells.mention(row);
  const values = telling.map(
    (row, k) =>
      `${stated(row, isFirst && k === 0 ? LEVEL : "", digits)} ${axis.numbers ? "at" : "for"} ${axis.labelOf(row)}`,
  );
  const others = cells.axes.filter((other) => other !== axis);
  const held = others.map((other) => `the ${other.name} held at ${other.labelOf(telling[0])}`);
  const isDoubtful = shapes.length === 0 && apart(telling) !== undefined;
  const example =
    `${capitalised(axis.name)}: ${listed(values)}${held.length > 0 ? `, with ${listed(held)}` : ""}.` +
    `${isDoubtful ? ` These intervals lie apart, but among ${cells.count} settings chance could do that.` : ""}`;
  if (stretches.length === 1) return example;
  const names = others.length > 3 ? "the other things varied" : listed(others.map(({ name }) => `the ${name}`));
  const rest = `${others.length > 1 ? "combinations" : "values"} of ${names}`;
  const all = `${stretches.length} ${rest}`;
  if (shapes.length === 0)
    return `${example} No change is shown at ${stretches.length === 2 ? "either" : "any"} of the ${all}.`;
  if (shapes[0][1].length === stretches.length)
    return `${example} It ${VERBS[shapes[0][0]]} at ${stretches.length === 2 ? `both ${rest}` : `all ${all}`}.`;
  const counts = shapes.map(([shape, own]) => `${VERBS[shape]} in ${own.length}`);
  const level = stretches.filter(({ shape }) => shape === "level").length;
  return `${example} Of the ${all}, it ${listed([...counts, ...(level > 0 ? [`${VERBS.level} in ${level}`] : [])])}.`;
}
