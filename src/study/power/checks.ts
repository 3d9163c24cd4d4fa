import { isDeepStrictEqual } from "node:util";
import type { Plans } from "../../experiment/plans.js";
import { InputError, type Path } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Tree } from "../../scenario/override.js";
import type { Scenario } from "../../scenario/schema.js";
import { ARMS, experimentOf, settingsOf } from "./experiment.js";

const UNUSED = new Map([
  ["tasks.count", "power.sizes gives the tasks per arm"],
  ["replicates", "power.simulations gives the number of studies"],
  ["measures", "power.outcome names what is tested"],
]);

/** The keys that say which questions are asked. */
const ITEM_KEYS = ["options", "difficultySd", "domains"] as const;

export function checkArm(scenario: Scenario, plans: Plans): void {
  if (scenario.rounds === 1 || plans.plan(scenario).dynamics.length === 0) return;
  const cause = "the tests need independent tasks, and here each round depends on the last";
  throw new InputError(`${cause}. Set it to 1 to size a study of the first round`, ["rounds"]);
}

/** Refuses what would give a wrong or meaningless number. `set` holds the caller's overrides. */
export function checkCell(cell: Cell, plans: Plans, set: Tree): void {
  const settings = settingsOf(cell.scenario);
  const { alpha, target, sizes, maxSize } = settings;
  if (target <= alpha) throw new InputError(`must be above alpha, ${alpha}`, ["power", "target"]);
  if (sizes && maxSize) throw new InputError("can have no effect: power.sizes is given", ["power", "maxSize"]);
  if (!sizes && ARMS.every((arm) => Object.keys(settings[arm]).length === 0)) {
    throw new InputError("has no overrides in control or treatment, so there is no effect to find", ["power"]);
  }
  refuseUnused(set, []);
  refuseUnused(cell.values, ["sweep"]);
  for (const arm of ARMS) refuseUnused(settings[arm], ["power", arm]);
  checkComparable(cell);
  experimentOf(cell, plans);
}

function refuseUnused(overrides: Tree, at: Path): void {
  for (const [path, reason] of UNUSED) {
    if (Object.hasOwn(overrides, path)) throw new InputError(`can have no effect: ${reason}`, [...at, path]);
  }
}

function checkComparable({ scenario, arms: [control, treatment] }: Cell): void {
  const { shares, outcome } = settingsOf(scenario);
  const different = ITEM_KEYS.find((key) => !isDeepStrictEqual(control.tasks[key], treatment.tasks[key]));
  if (different && shares !== "none") {
    const cause = `the arms differ in tasks.${different}, so they do not meet the same questions`;
    throw new InputError(`${cause}; use none`, ["power", "shares"]);
  }
  if (control.tasks.loss !== treatment.tasks.loss && outcome === "loss") {
    throw new InputError("the arms differ in tasks.loss, so their losses cannot be compared", ["power", "outcome"]);
  }
}
