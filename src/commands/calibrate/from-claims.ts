import { parse } from "node:path";
import type { GateFit } from "../../calibration/gates.js";
import { overlap } from "../../kernel/dotted-path.js";
import { InputError } from "../../kernel/input-error.js";
import { LIMITS } from "../../scenario/limits.js";
import { longhand, overridden, type Tree, valueAt } from "../../scenario/override.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { StudyOptions } from "../../session/options.js";
import { setUp } from "../../session/setup.js";
import { clamp } from "../../stats/clamp.js";
import { refuseFitted, type StudyDesign } from "./overlay.js";
import type { Part } from "./part.js";

const RELIABILITY = "evidence.reliability";
/** A gate's weights were fitted together, so none of the design's may stay among them. */
const WEIGHTS = /^gates\.[^.]+\.weights(?=\.)/;

/** The scenario with what a claim log gave, and a note on the values that gave way. */
export function layGates(
  scenario: ScenarioInput,
  { overrides }: GateFit,
  set: Tree = {},
): { scenario: ScenarioInput; notes: string[] } {
  const paths = Object.keys(overrides);
  const weights = [...new Set(paths.flatMap((path) => WEIGHTS.exec(path)?.[0] ?? []))];
  const whole = [...weights, ...paths.filter((path) => !WEIGHTS.test(path))];
  refuseFitted(Object.keys(set).find((own) => whole.some((path) => overlap(path, own))));
  const replaced = whole.filter((path) => valueAt(scenario, path.split(".")) !== undefined);
  const cleared = overridden(scenario as Tree, Object.fromEntries(weights.map((path) => [path, {}])));
  return {
    scenario: overridden(cleared, overrides),
    notes: replaced.length > 0 ? [`The claim log's values stand in place of the design's ${replaced.join(", ")}.`] : [],
  };
}

/** No scenario has readings below chance, so in a draw their reliability stops there. */
export function gateDraws({ draws }: GateFit, { tasks, evidence }: ScenarioInput): Tree[] {
  const options = tasks?.options ?? 2;
  const chance = evidence?.kind === "excludes" ? 1 - 1 / options : 1 / options;
  return draws.map((draw) =>
    RELIABILITY in draw ? { ...draw, [RELIABILITY]: Math.max(Number(draw[RELIABILITY]), chance) } : draw,
  );
}

/** A claim log alone says nothing of the agents' answers, which stay the design's or the defaults. */
export async function fromClaims(
  file: string,
  gates: GateFit,
  design: StudyDesign | undefined,
  { options, set, modules }: StudyOptions & { options?: number },
): Promise<Part> {
  const fewest = clamp(Math.ceil(1 / Number(gates.overrides[RELIABILITY] ?? 1)), 2, LIMITS.options);
  const own = { name: parse(file).name, agents: [{ count: gates.agents }] };
  const { calibration: _, ...declared } = design?.input ?? { measures: ["accuracy", "transmission"] };
  const base = overridden(longhand({ ...own, ...declared }), design?.counts ? {} : (set ?? {}));
  const count = options ?? valueAt(base, ["tasks", "options"]) ?? fewest;
  const { scenario, notes } = layGates(overridden(base, { "tasks.options": count }), gates, set);
  await setUp(scenario, { modules }).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`the claim log's values give no valid scenario: ${error.message}`);
  });
  const caveat = `A claim log does not give the agents' accuracy or correlation, or the number of options (here ${count}). Give an answer log beside it to fit them.`;
  return {
    scenario,
    pilot: { agents: gates.agents, items: gates.tasks },
    fitted: gates.overrides,
    draws: gateDraws(gates, scenario),
    caveats: [...gates.notes, caveat],
    notes,
    agents: [],
    fit: gates.rows,
    turns: [],
    heldOut: [],
    subPanels: [],
  };
}
