import { isDeepStrictEqual } from "node:util";
import { InputError, type Path, under } from "../kernel/input-error.js";
import { drawsOf } from "../scenario/calibration-schema.js";
import type { Cell } from "../scenario/design.js";
import { startsWith } from "../scenario/idle.js";
import { stepsOf, type Tree } from "../scenario/override.js";
import type { Scenario } from "../scenario/schema.js";
import type { Setup } from "../session/setup.js";

export function drawCount({ calibration }: Scenario): number {
  return calibration ? drawsOf(calibration).length : 0;
}

/**
 * The cell in each refit of the pilot. What is declared overrides what was fitted: the caller's overrides, the sweep's
 * values, a value that a search sets, and the arms.
 */
export function drawnCells({ design, options: { set = {} } }: Setup, cell: Cell, most = Infinity): Cell[] {
  const { scenario } = cell;
  const { calibration } = scenario;
  const draws = calibration ? drawsOf(calibration) : [];
  if (draws.length === 1)
    throw new InputError("one draw shows no uncertainty; give more, or none", ["calibration", "draws"]);
  if (draws.length === 0) return [];
  const declared = Object.entries({ ...set, ...cell.values }).map(([path, value]) => ({
    path,
    value,
    steps: stepsOf(scenario, path),
  }));
  const drawnSteps = (path: string): Path => stepsOf(scenario, path, true);
  const unlayered = design.cell(cell.index).scenario;
  // Paths are also compared as text, since a list that was replaced may no longer have the entry that a draw names.
  const isDeclared = (path: string): boolean =>
    declared.some((own) => path.startsWith(`${own.path}.`)) ||
    declared.some(({ steps }) => startsWith(stepsOf(unlayered, path, true), steps));

  return draws.slice(0, most).map((draw, k) => {
    const at: Path = ["calibration", "draws", k];
    const fitted = Object.entries(draw).filter(([path]) => under([...at, path], () => !isDeclared(refuseDesign(path))));
    const inside = declared.filter(({ steps }) => fitted.some(([path]) => startsWith(steps, drawnSteps(path))));
    const overrides = Object.fromEntries([...fitted, ...inside.map(({ path, value }) => [path, value])]);
    // Without the draws themselves, each world is quick to compile.
    const drawn = design.cellUnder(cell.index, { at, overrides: { ...overrides, calibration: null } }, ...cell.layers);
    const redrawn = (own: Scenario): Scenario => withRelistedAgents(own, calibration?.fitted ?? {}, draw);
    return { ...drawn, scenario: redrawn(drawn.scenario), arms: drawn.arms.map(redrawn) };
  });
}

function refuseDesign(path: string): string {
  if (/^(power|seed)(\.|$)/.test(path)) throw new InputError("is not fitted: the design and its effects are declared");
  return path;
}

/**
 * A sub-panel is written as a new list of agents, which a draw's paths do not reach. Those that it lists with their
 * fitted values are no surer for that.
 */
function withRelistedAgents(scenario: Scenario, fitted: Tree, draw: Tree): Scenario {
  const named = Object.entries(fitted).filter(([path]) => /^agents\.\d+\.name$/.test(path));
  const places = new Map(named.map(([path, name]) => [name, path.slice(0, -"name".length)]));
  // Per group: the keys that this draw moves away from their fitted values.
  const moves = scenario.agents.map((group) =>
    Object.entries(group).flatMap(([key, value]) => {
      const path = places.get(group.name) + key;
      if (!Object.hasOwn(draw, path) || isDeepStrictEqual(draw[path], fitted[path])) return [];
      return [
        {
          key,
          drawn: draw[path],
          isFitted: isDeepStrictEqual(value, fitted[path]),
          isDrawn: isDeepStrictEqual(value, draw[path]),
        },
      ];
    }),
  );
  // If the draw has reached the list, a value that is still the fitted one was declared.
  if (moves.flat().some(({ isDrawn }) => isDrawn) && !isRearranged(scenario, places)) return scenario;
  const agents = scenario.agents.map((group, k) => {
    const moved = moves[k].filter(({ isFitted }) => isFitted).map(({ key, drawn }) => [key, drawn]);
    return { ...group, ...Object.fromEntries(moved) };
  });
  return { ...scenario, agents };
}

function isRearranged({ agents }: Scenario, places: ReadonlyMap<unknown, string>): boolean {
  return agents.length < places.size || agents.some(({ name }, k) => places.get(name) !== `agents.${k}.`);
}
