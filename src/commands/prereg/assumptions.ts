import { armLevels } from "../../analysis/inference/contrasts.js";
import type { Path } from "../../kernel/input-error.js";
import { forgetEdited } from "../../scenario/calibration-schema.js";
import { startsWith } from "../../scenario/idle.js";
import { whyInert } from "../../scenario/inert.js";
import { isTree, longhand, overridden, stepsOf, type Tree, valueAt } from "../../scenario/override.js";
import type { Setup } from "../../session/setup.js";
import type { Row } from "../../session/tables.js";
import type { Planned } from "./planned.js";

export interface AssumptionRow extends Row {
  path: string;
  /** The group of agents that the path lies in, if any. */
  agent: string | null;
  value: unknown;
  /** Estimated from the pilot and not changed since; written by the author; or left to the product. */
  source: "fitted" | "declared" | "default";
  /** What sets this value: `sweep`, `solver`, an arm, or `factor: level`. Null for the scenario itself. */
  setBy: string | null;
}

/** Labels and the mechanics of a run. Of the design, only the conventions that an author may not have chosen are listed. */
const NOT_ASSUMED =
  /^(name|names|description|seed|replicates|measures|sweep|threshold|calibration|agents\.\d+\.name|power(?!\.(alpha|target|shares|correction|factors\.[^.]+\.shares)$))(\.|$)/;

function* leaves(node: unknown, steps: Path = []): Generator<[Path, unknown]> {
  if (isTree(node)) for (const [key, child] of Object.entries(node)) yield* leaves(child, [...steps, key]);
  else if (Array.isArray(node) && node.every(isTree))
    for (const [k, child] of node.entries()) yield* leaves(child, [...steps, k]);
  else if (node !== undefined) yield [steps, node];
}

/** Every value that can bear on the result in some arm of some cell, and where it came from. */
export function assumptionsOf(
  { source, options: { set = {} }, plans }: Setup,
  studies: readonly Planned[],
): AssumptionRow[] {
  const base = forgetEdited(overridden(longhand(source.input), set));
  const fitted = valueAt(base, ["calibration", "fitted"]);
  const given = Object.keys(set).map((path) => stepsOf(base, path));
  const byPath = new Map<string, Map<string, AssumptionRow>>();
  for (const { cell, power, factors, experiment } of studies) {
    const unread = [
      power.unit === "tasks" && "tasks.count",
      (power.factors || factors.length === 0) && "power.shares",
      power.also.length === 0 && "power.correction",
    ];
    armLevels(factors).forEach((levels, arm) => {
      const layers = factors.map(({ name, levels: all }, k) => {
        const level = all[levels[k]];
        return { by: power.factors ? `${name}: ${level.name}` : level.name, overrides: level.overrides };
      });
      let input: Tree = base;
      const changes = [
        { by: "sweep", overrides: cell.values },
        ...cell.layers.map(({ overrides }) => ({ by: "solver", overrides })),
        ...layers,
      ].flatMap(({ by, overrides }) => {
        input = overridden(input, overrides);
        return Object.keys(overrides).map((path) => ({ by, steps: stepsOf(input, path) }));
      });
      const { scenario } = experiment.arms[arm];
      for (const [steps, value] of leaves(scenario)) {
        const path = steps.join(".");
        if (NOT_ASSUMED.test(path) || unread.includes(path) || whyInert(scenario, steps, plans.registry)) continue;
        const setBy = changes.findLast((change) => startsWith(steps, change.steps))?.by ?? null;
        const isSet = setBy !== null || given.some((own) => startsWith(steps, own));
        const isFitted = !isSet && valueAt(fitted, [path]) !== undefined;
        const row: AssumptionRow = {
          path,
          agent: steps[0] === "agents" ? scenario.agents[steps[1] as number].name : null,
          value,
          source: valueAt(input, steps) === undefined ? "default" : isFitted ? "fitted" : "declared",
          setBy,
        };
        byPath.set(path, (byPath.get(path) ?? new Map()).set(JSON.stringify(row), row));
      }
    });
  }
  return [...byPath.values()].flatMap((rows) => [...rows.values()]);
}
