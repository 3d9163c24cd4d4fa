import { isDeepStrictEqual } from "node:util";
import type { Plans } from "../../experiment/plans.js";
import type { Experiment } from "../../experiment/studies.js";
import { InputError, type Path } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import type { Tree } from "../../scenario/override.js";
import type { PowerSettings } from "../../scenario/power-schema.js";
import type { Scenario } from "../../scenario/schema.js";
import { cellsOf } from "../../session/cells.js";
import type { Setup } from "../../session/setup.js";
import { designFactors, experimentOf, outcomeName, settingsOf } from "./experiment.js";
import { nullWorlds } from "./null-world.js";
import { drawnExperiments, readsRecords } from "./outlook.js";
import { trackOf } from "./path.js";

/** The keys that say which questions are asked. */
const ITEM_KEYS = ["options", "difficultySd", "domains"] as const;

export function checkArm(scenario: Scenario, plans: Plans): void {
  const { mechanisms, sequential } = plans.plan(scenario);
  if (sequential && settingsOf(scenario).unit === "tasks") {
    const cause = "the tests need independent tasks, and here each queues for a human behind those before it";
    throw new InputError(`${cause}. Set it to replicates`, ["power", "unit"]);
  }
  const adapts = mechanisms.some(({ update }) => update);
  if (scenario.rounds === 1 || !adapts || settingsOf(scenario).unit === "replicates") return;
  const cause = "the tests need independent tasks, and here each round depends on the last";
  throw new InputError(`${cause}. Set it to 1 to size a study of the first round, or power.unit to replicates`, [
    "rounds",
  ]);
}

/** Refuses what would give a wrong or meaningless number. `set` holds the caller's overrides. */
export function checkCell(cell: Cell, plans: Plans, set: Tree): void {
  const settings = settingsOf(cell.scenario);
  const { alpha, target, sizes, maxSize, solveFor } = settings;
  const levels = designFactors(cell.scenario, plans).flatMap((factor) => factor.levels);
  if (target <= alpha) throw new InputError(`must be above alpha, ${alpha}`, ["power", "target"]);
  if (sizes && maxSize) throw new InputError("can have no effect: power.sizes is given", ["power", "maxSize"]);
  if (solveFor === "cheapest") checkCheapest(cell, settings);
  refuseUnused(settings, set, []);
  refuseUnused(settings, cell.values, ["sweep"]);
  for (const { overrides, at } of levels) refuseUnused(settings, overrides, at);
  const experiment = experimentOf(cell, plans);
  const alike = levels.length > 0 && levels.every(({ overrides }) => Object.keys(overrides).length === 0);
  const declares = experiment.hypotheses.some(({ effect }) => effect !== undefined);
  if (declares && readsRecords(experiment, plans)) {
    throw new InputError(
      "moves the arms' outcomes, and this test reads the tasks' records instead. Set the effect through the scenario",
      ["power", "effect"],
    );
  }
  const [{ effect, rule }] = experiment.hypotheses;
  if (effect === 0 && rule !== "equivalence" && !sizes)
    throw new InputError("is 0, which no size can detect", ["power", "effect"]);
  if (!sizes && alike && !declares && typeof solveFor === "string" && rule !== "equivalence") {
    throw new InputError("has no overrides in control or treatment, so there is no effect to find", ["power"]);
  }
  checkComparable(experiment, settings);
}

/** Makes the null worlds, a few refits and the ends of each path, so that no fault waits for the middle of a run. */
export function checkDerived(setup: Setup): void {
  const { design, plans } = setup;
  const first = design.cell(0);
  nullWorlds(setup, first, experimentOf(first, plans));
  // Refits are slow to compile, and all are made before a cell is simulated.
  drawnExperiments(setup, first, 2);
  for (const cell of cellsOf(design)) {
    const { solveFor } = settingsOf(cell.scenario);
    if (typeof solveFor === "object") trackOf(setup, cell, solveFor);
  }
}

function checkCheapest({ values }: Cell, { sizes }: PowerSettings): void {
  if (sizes) throw new InputError("can have no effect: each design gets the size it needs", ["power", "sizes"]);
  if (Object.keys(values).length === 0 || Object.hasOwn(values, "power.solveFor")) {
    throw new InputError("cheapest chooses among the cells of a sweep, so it needs one and cannot be swept", [
      "power",
      "solveFor",
    ]);
  }
}

function refuseUnused({ unit }: PowerSettings, overrides: Tree, at: Path): void {
  const unused = {
    ...(unit === "tasks" && { "tasks.count": "power.sizes gives the tasks per arm" }),
    replicates: "power.simulations gives the number of studies",
    measures: "power.outcome names what is tested",
  };
  for (const [path, reason] of Object.entries(unused)) {
    if (Object.hasOwn(overrides, path)) throw new InputError(`can have no effect: ${reason}`, [...at, path]);
  }
}

function checkComparable({ arms, hypotheses }: Experiment, { factors }: PowerSettings): void {
  const [{ design }] = hypotheses;
  arms.forEach(({ scenario: { tasks } }, arm) => {
    const partner = arms[design.samples[arm]].scenario.tasks;
    const different = ITEM_KEYS.find((key) => !isDeepStrictEqual(tasks[key], partner[key]));
    if (different) {
      const cause = `the arms differ in tasks.${different}, so they do not meet the same questions`;
      throw new InputError(`${cause}; use shares: none`, ["power", factors ? "factors" : "shares"]);
    }
    if (
      tasks.loss !== arms[0].scenario.tasks.loss &&
      hypotheses.some(({ outcome }) => outcomeName(outcome).startsWith("loss"))
    ) {
      throw new InputError("the arms differ in tasks.loss, so their losses cannot be compared", ["power", "outcome"]);
    }
  });
}
