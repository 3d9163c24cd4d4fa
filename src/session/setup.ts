import { checkLabels } from "../catalog/vocabulary.js";
import { Plans } from "../experiment/plans.js";
import { InputError, wholeBetween } from "../kernel/input-error.js";
import { blamingOverrides, type Overrides } from "../scenario/blame.js";
import { forgetEdited } from "../scenario/calibration-schema.js";
import { type Arm, type Cell, Design, type DesignRules, type Uses } from "../scenario/design.js";
import { loadSource, objectSource, type Source } from "../scenario/load.js";
import { isTree, type Tree } from "../scenario/override.js";
import type { Scenario } from "../scenario/schema.js";
import { isModuleFile, MOST_WORKERS, moduleUrl, type ScenarioSource, type StudyOptions } from "./options.js";
import { registryOf } from "./registry.js";

/** A scenario's name and content, as a shard stores them. */
export type StoredSource = Pick<Source, "origin" | "input" | "piped">;

export interface SetupOptions extends StudyOptions {
  /** In a merge: the scenarios that the shards stored, which are read in place of the files of those names. */
  storedSources?: readonly StoredSource[];
  /** By path in `set`: the command's own option that gave it, for error messages. */
  givenBy?: Overrides["givenBy"];
}

/** What one command adds to the checks of its scenario. */
export interface ScenarioRules {
  armsOf?(scenario: Scenario, plans: Plans): Arm[];
  /** What it simulates and reads beside the cells, their arms and `measures`. */
  uses?(plans: Plans): Uses;
  /** Checks each arm of each cell. */
  check?(scenario: Scenario, plans: Plans): void;
  /** Checks a cell's arms together. `set` holds the caller's overrides. */
  checkCell?(cell: Cell, plans: Plans, set: Tree): void;
}

/** A scenario that has been read and checked, with its extensions loaded. Nothing has been simulated or written. */
export interface Setup {
  /** The scenario as the caller named it, and as it was read. */
  readonly scenario: ScenarioSource;
  readonly written: Source;
  /** The same, less the record of fitted values that have been edited since the calibration. */
  readonly source: Source;
  readonly options: StudyOptions;
  readonly design: Design;
  readonly plans: Plans;
  /** Of the modules that are files. */
  readonly moduleUrls: readonly string[];
}

export async function setUp(
  scenario: ScenarioSource,
  options: SetupOptions,
  rules: ScenarioRules = {},
): Promise<Setup> {
  const { workers = 1, modules = [] } = options;
  wholeBetween("workers", workers, 1, MOST_WORKERS);
  const written = sourceOf(scenario, options.storedSources);
  const source = { ...written, input: forgetEdited(written.input) };
  const moduleUrls = modules.filter(isModuleFile).map(moduleUrl);
  const plans = new Plans(await registryOf(modules));
  return { scenario, written, source, options, design: designOf(source, plans, options, rules), plans, moduleUrls };
}

export function sourceOf(scenario: ScenarioSource, storedSources: readonly StoredSource[] = []): Source {
  const stored = storedSources.find(({ origin, input }) => (origin ?? input) === scenario);
  if (stored) return { ...stored, lineOf: () => undefined };
  if (typeof scenario === "string") return loadSource(scenario);
  if (!isTree(scenario)) throw new InputError("a scenario is an object, a file's path or a shipped scenario's name");
  return objectSource(scenario);
}

/** A call's `set`, with the `seed` and `replicates` that it gave as options of their own. */
export function overridesOf(options: SetupOptions): Overrides {
  const { set, seed, replicates } = options;
  const given = Object.fromEntries(Object.entries({ seed, replicates }).filter(([, value]) => value !== undefined));
  const givenBy = { ...options.givenBy, ...Object.fromEntries(Object.keys(given).map((name) => [name, name])) };
  return { set: { ...set, ...given }, givenBy };
}

export function designOf(source: Source, plans: Plans, options: SetupOptions, rules: ScenarioRules): Design {
  const overrides = overridesOf(options);
  const { armsOf } = rules;
  const shared: DesignRules = {
    ...overrides,
    registry: plans.registry,
    uses: rules.uses?.(plans),
    armsOf: armsOf && ((cell) => armsOf(cell, plans)),
    checkCell(cell): void {
      if (cell.index === 0 && cell.scenario.labels) checkLabels(cell.scenario, plans.registry);
      rules.checkCell?.(cell, plans, options.set ?? {});
    },
    check(cell): void {
      plans.plan(cell);
      rules.check?.(cell, plans);
    },
  };
  return blamingOverrides(overrides, (own) => new Design(source, { ...shared, set: own }));
}
