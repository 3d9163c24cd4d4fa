import type { Extension } from "../kernel/extension.js";
import type { Path } from "../kernel/input-error.js";
import type { Registry } from "../kernel/registry.js";
import { type Reads, whyInert } from "./inert.js";
import { membersOf } from "./members.js";
import type { Tree } from "./override.js";
import type { Scenario } from "./schema.js";
import { WRITTEN_RULES, type WrittenRule } from "./written-rules.js";

export interface Change {
  readonly dotted: string;
  readonly steps: Path;
  readonly value: unknown;
  /** Where it is written; nowhere, if it was given by `set`. */
  readonly at?: Path;
}

/** What is needed to resolve a cell with some changes left out or altered, and so to see whether they matter. */
export interface Trials {
  readonly registry: Registry;
  readonly reads: Reads;
  readonly hasArms: boolean;
  /** The first value of each axis. */
  readonly firstCell: Tree;
  /** Undefined if that scenario would be refused. */
  scenarioUnder(changes: readonly Change[]): Scenario | undefined;
}

type Reporting = Extension<"topology", { agents: string[] }, { reporters?: readonly number[] }, Tree>;

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, depth) => `${step}` === `${path[depth]}`);
}

/** Why one of the `changes` that made `scenario` does nothing there, if that is so. */
function whyIdle(change: Change, changes: readonly Change[], scenario: Scenario, trials: Trials): string | undefined {
  const { steps, at } = change;
  const later = changes.slice(changes.indexOf(change) + 1).find((other) => startsWith(steps, other.steps));
  if (later) return `${later.at?.join(".") ?? "a later override"} sets ${later.dotted}`;
  const reason = whyInert(scenario, steps, trials.registry, trials.reads);
  if (at?.[0] === "sweep") return reason ?? whyAxisIdle(change, changes, scenario, trials);
  if (!reason || at?.[0] === "map") return reason;
  // Overrides given together may switch a mechanism off and clear its keys, or be needed to keep the scenario valid.
  const before = trials.scenarioUnder(changes.filter((other) => other.at?.[0] !== at?.[0]));
  if (!before || !whyInert(before, steps, trials.registry, trials.reads)) return undefined;
  return trials.scenarioUnder(changes.filter((other) => other !== change)) ? reason : undefined;
}

function whyAxisIdle(
  change: Change,
  changes: readonly Change[],
  scenario: Scenario,
  trials: Trials,
): string | undefined {
  const { dotted, steps } = change;
  if (steps[0] === "power" && !trials.hasArms) {
    return `this command does not read power; drop the axis with --set sweep.${dotted}=null`;
  }
  if (steps[0] !== "topology" || scenario.discussion.turns > 0) return undefined;
  const first = trials.scenarioUnder(
    changes.with(changes.indexOf(change), { ...change, value: trials.firstCell[dotted] }),
  );
  const same = first && reportersOf(first, trials.registry) === reportersOf(scenario, trials.registry);
  return same ? "discussion.turns is 0, and the same agents report under each of its values" : undefined;
}

function reportersOf(scenario: Scenario, registry: Registry): string {
  const agents = membersOf(scenario).map(({ name }) => name);
  const { reporters } = registry
    .get<Reporting>("topology", scenario.topology.kind)
    .compile(scenario.topology, { agents });
  return [...new Set(reporters ?? agents.keys())].sort().join();
}

export interface IdleChange {
  readonly change: Pick<Change, "dotted" | "at">;
  readonly reason: string;
}

/** Looks at each scenario that a command will simulate, and keeps the changes that had no effect in any of them. */
export class Idleness {
  /** Null once some world has shown that the change can matter. */
  private readonly changes = new Map<string, IdleChange | null>();
  private readonly written = new Map<WrittenRule, "idle" | "switched off" | "acts">();

  constructor(private readonly trials: Trials) {}

  /** `all` are the changes that made `scenario`, and `judged` those of them that must matter somewhere. */
  see(scenario: Scenario, all: readonly Change[], judged = all): void {
    for (const change of judged) {
      const id = idOf(change);
      if (this.changes.get(id) === null) continue;
      const reason = whyIdle(change, all, scenario, this.trials);
      if (!reason) this.changes.set(id, null);
      else if (!this.changes.has(id)) this.changes.set(id, { change, reason });
    }
    for (const rule of WRITTEN_RULES) {
      if (!rule.chosen(scenario) || this.written.get(rule) === "acts") continue;
      const paths = all.map(({ dotted }) => dotted);
      const switched = paths.some((path) => rule.switches?.test(path)) && !paths.includes(rule.path.join("."));
      if (!rule.idle(scenario)) this.written.set(rule, "acts");
      else if (switched) this.written.set(rule, "switched off");
      else if (!this.written.has(rule)) this.written.set(rule, "idle");
    }
  }

  /** Treats these changes as having an effect, when that could not be checked. */
  excuse(changes: readonly Change[]): void {
    for (const change of changes) this.changes.set(idOf(change), null);
  }

  get idle(): IdleChange[] {
    const written = this.rules("idle").map(({ path, reason }) => ({
      change: { dotted: path.join("."), at: path },
      reason,
    }));
    return [...[...this.changes.values()].filter((found) => found !== null), ...written];
  }

  rules(state: "idle" | "switched off"): WrittenRule[] {
    return WRITTEN_RULES.filter((rule) => this.written.get(rule) === state);
  }
}

function idOf({ at, dotted }: Change): string {
  return `${at?.[0]} ${dotted}`;
}
