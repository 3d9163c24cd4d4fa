import { InputError, type Path } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import { faultAt, type Overrides, overrideFault } from "./blame.js";
import { withoutUnnamed } from "./declared-keys.js";
import { type Change, Idleness, startsWith } from "./idle.js";
import type { Reads } from "./inert.js";
import type { Source } from "./load.js";
import { longhand, override, stepsOf, type Tree } from "./override.js";
import { resolver } from "./resolve.js";
import type { Scenario } from "./schema.js";
import { expandSweep, type Sweep } from "./sweep.js";

/** Overrides that a study lays over each cell, and where in the scenario they are written. */
export interface Arm {
  readonly at: Path;
  readonly overrides: Tree;
}

export interface Cell {
  readonly index: number;
  /** The swept paths and their values here. */
  readonly values: Tree;
  /** Further overrides that a study has laid over them. */
  readonly layers: readonly Arm[];
  readonly scenario: Scenario;
  /** The scenario under each arm's overrides; just the scenario if the study has no arms. */
  readonly arms: readonly Scenario[];
}

/** What a command simulates and reads for each cell. It decides whether a change to a key can have any effect. */
export interface Uses extends Reads {
  /** Each scenario that it simulates, as layers of overrides on the cell. Just the cell, if left out. */
  worlds?(scenario: Scenario): Arm[][];
  /** Whether other scenarios are given the same overrides. Idle ones are then kept in `idleOverrides`, not refused. */
  readonly sharesOverrides?: boolean;
}

export interface DesignRules extends Overrides {
  readonly uses?: Uses;
  readonly registry: Registry;
  armsOf?(scenario: Scenario): Arm[];
  /** A study's further checks of what it will simulate. Throws an `InputError` with the path at fault. */
  check(scenario: Scenario): void;
  checkCell(cell: Cell): void;
}

interface Variant {
  readonly input: Tree;
  readonly changes: readonly Change[];
}

/** `calibrate` writes its draws by position, whatever the agents are called. */
function isDraw(at: Path | undefined): boolean {
  return at?.[0] === "calibration";
}

/** The cells of a scenario. Making one checks every cell, so that no fault waits for the middle of a run. */
export class Design {
  /** By path, under `sharesOverrides`: the refusal of each override that has no effect in this scenario. */
  readonly idleOverrides = new Map<string, InputError>();
  private switchedOff: Path[] = [];
  private readonly base: Variant;
  private readonly sweep: Sweep;
  private readonly resolve: (input: Tree) => Scenario;

  constructor(
    private readonly source: Source,
    private readonly rules: DesignRules,
  ) {
    this.resolve = resolver(rules.registry);
    this.base = this.vary({ input: longhand(source.input), changes: [] }, rules.set);
    this.sweep = this.blaming(this.base, () => expandSweep(this.base.input.sweep));
    this.checkCells();
  }

  get cellCount(): number {
    return this.sweep.count;
  }

  /** The scenario with its defaults and overrides written out. Running it gives the same output. */
  get resolved(): Scenario {
    const { cell, swept } = this.build(0);
    const named = withoutUnnamed(cell.scenario, swept.input);
    const scenario = this.switchedOff.reduce<Tree>((tree, path) => override(tree, path, null), named);
    return { ...(scenario as Scenario), sweep: this.base.input.sweep as Tree | undefined };
  }

  cell(index: number): Cell {
    return this.build(index).cell;
  }

  /** A cell under overrides that a study chooses as it goes, checked like the others. Its arms are laid over them. */
  cellUnder(index: number, ...layers: Arm[]): Cell {
    const { cell, swept, variants } = this.build(index, layers);
    for (const [arm, variant] of variants.entries()) this.blaming(variant, () => this.rules.check(cell.arms[arm]));
    this.blaming(swept, () => this.rules.checkCell(cell));
    return cell;
  }

  /** Refuses a path that these cells' own layers set, if it can have no effect in anything that they simulate. */
  refuseIdleLayers(cells: readonly Cell[]): void {
    const idleness = this.idleness();
    const paths = new Set(cells.flatMap(({ layers }) => layers.flatMap(({ overrides }) => Object.keys(overrides))));
    const places = new Set<string>();
    for (const { index, layers, scenario } of cells) {
      const own = new Set(
        layers.flatMap(({ at, overrides }) => Object.keys(overrides).map((p) => [...at, p].join("."))),
      );
      for (const later of this.rules.uses?.worlds?.(scenario) ?? [[]]) {
        const { cell, swept } = this.build(index, [...layers, ...later]);
        // A layer may also rewrite a line of an arm, and it is then that line which has to matter.
        const judged = swept.changes.filter(({ at = [] }) => own.has(at.join(".")) || paths.has(at.join(".")));
        for (const { at = [] } of judged) places.add(at.join("."));
        idleness.see(cell.scenario, swept.changes, judged);
      }
    }
    const idle = idleness.idle.find(({ change: { at = [] } }) => places.has(at.join(".")));
    if (idle) throw this.fault(idle.change, `can have no effect: ${idle.reason}`);
  }

  /** Runs a check of one cell, and says where the fault it finds is written. */
  locating<Result>(index: number, check: () => Result): Result {
    return this.blaming(this.vary(this.base, this.sweep.at(index), ["sweep"]), check);
  }

  private build(index: number, layers: Arm[] = []): { cell: Cell; swept: Variant; variants: Variant[] } {
    const values = this.sweep.at(index);
    const lay = (variant: Variant, { at, overrides }: Arm): Variant => this.vary(variant, overrides, at);
    const swept = layers.reduce(lay, this.vary(this.base, values, ["sweep"]));
    const resolve = (variant: Variant): Scenario =>
      this.blaming(variant, () => this.resolve({ ...variant.input, sweep: undefined }));
    const scenario = resolve(swept);
    const arms = this.blaming(swept, () => this.rules.armsOf?.(scenario));
    const variants = arms?.map((arm) => lay(swept, arm)) ?? [swept];
    return {
      cell: { index, values, layers, scenario, arms: arms ? variants.map(resolve) : [scenario] },
      swept,
      variants,
    };
  }

  private idleness(): Idleness {
    const { registry, armsOf, uses = {} } = this.rules;
    return new Idleness({
      registry,
      reads: uses,
      hasArms: armsOf !== undefined,
      firstCell: this.sweep.at(0),
      scenarioUnder: (changes) => this.scenarioUnder(changes),
    });
  }

  private checkCells(): void {
    const { uses = {} } = this.rules;
    const idleness = this.idleness();
    for (const index of this.sweep.checkingOrder()) {
      const { cell, swept, variants } = this.build(index);
      variants.forEach((variant, arm) => {
        this.blaming(variant, () => this.rules.check(cell.arms[arm]));
        if (!uses.worlds) idleness.see(cell.arms[arm], variant.changes);
      });
      this.blaming(swept, () => this.rules.checkCell(cell));
      for (const layers of uses.worlds?.(cell.scenario) ?? []) this.showWorld(idleness, index, layers, swept);
    }
    for (const { change, reason } of idleness.idle) {
      const fault = this.fault(change, `can have no effect: ${reason}`);
      if (change.at || !uses.sharesOverrides) throw fault;
      this.idleOverrides.set(change.dotted, fault);
    }
    this.switchedOff = idleness.rules("switched off").map(({ path }) => path);
  }

  private showWorld(idleness: Idleness, index: number, layers: Arm[], unlayered: Variant): void {
    try {
      const { cell, swept, variants } = this.build(index, layers);
      // A layer may itself do nothing on purpose, as a control does.
      const laid = swept.changes.slice(unlayered.changes.length);
      variants.forEach(({ changes }, arm) => {
        const judged = changes.filter((change) => !laid.includes(change));
        idleness.see(cell.arms[arm], changes, judged);
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The study reports a faulty world when it comes to it, which tells more than a refusal here would.
      idleness.excuse(unlayered.changes);
    }
  }

  private scenarioUnder(changes: readonly Change[]): Scenario | undefined {
    try {
      let input = longhand(this.source.input);
      for (const { dotted, value, at } of changes) input = override(input, stepsOf(input, dotted, isDraw(at)), value);
      const scenario = this.resolve({ ...input, sweep: undefined });
      this.rules.check(scenario);
      return scenario;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  private vary(variant: Variant, overrides: Tree, section?: Path): Variant {
    let { input } = variant;
    const changes = [...variant.changes];
    for (const [dotted, value] of Object.entries(overrides)) {
      const at = section && [...section, dotted];
      try {
        const steps = stepsOf(input, dotted, isDraw(at));
        if (section && ["name", "description", "labels", "sweep"].includes(dotted.split(".")[0])) {
          throw new InputError("can have no effect here");
        }
        input = override(input, steps, value);
        changes.push({ dotted, steps, value, at });
      } catch (error) {
        throw error instanceof InputError ? this.fault({ dotted, at }, error.message) : error;
      }
    }
    return { input, changes };
  }

  /** A fault in a value that a change wrote is shown where the change is written. */
  private blaming<Result>({ changes }: Variant, action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof InputError) || !error.path) throw error;
      const { path, message } = error;
      const change = changes.findLast(({ steps }) => startsWith(path, steps) || startsWith(steps, path));
      throw this.fault({ at: change?.at ?? path, dotted: path.join(".") }, message);
    }
  }

  private fault({ dotted, at }: Pick<Change, "dotted" | "at">, cause: string): InputError {
    const { source, rules, base } = this;
    return at
      ? faultAt(source, rules, base.changes, { at, dotted, cause })
      : overrideFault(rules, dotted, dotted, cause);
  }
}
