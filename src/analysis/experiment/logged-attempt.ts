import { InputError, keyedMessage } from "../../kernel/input-error.js";
import { remembered } from "../../kernel/remembered.js";
import { uniformStream } from "../../kernel/stream.js";
import type { Condition, Effect } from "../theory/condition.js";
import { UNKNOWN } from "../theory/effects.js";
import { estimateIn, resamplingStream } from "../theory/estimate.js";
import { type Domain, SYSTEM, type Unit, type Where } from "../theory/observations.js";
import { DESIGN_FILE } from "./columns.js";
import { LoggedRun, type Reading } from "./logged-run.js";
import type { LoggedSystem, SystemLog } from "./system-log.js";

type RunFacts = Pick<LoggedRun, "layout" | "lacks" | "tasks">;

/** Keeps what was read of a system. Its runs last only as long as its folder stays in memory. */
export class SystemReader {
  private readonly runs = new WeakMap<SystemLog, Map<string, LoggedRun>>();
  private readonly readings = new Map<string, Reading>();
  readonly facts = new Map<string, RunFacts>();

  constructor(
    readonly system: LoggedSystem,
    readonly domain: string,
  ) {}

  private run(arm: string, occasion: number): LoggedRun {
    const runs = remembered(this.runs, this.system.log(), () => new Map());
    return remembered(runs, `${occasion} ${arm}`, () => new LoggedRun(this.system, arm, occasion));
  }

  about(arm: string, occasion: number): RunFacts {
    const key = `${occasion} ${arm}`;
    const { layout, lacks, tasks } = this.facts.get(key) ?? this.run(arm, occasion);
    this.facts.set(key, { layout, lacks, tasks });
    return { layout, lacks, tasks };
  }

  read(key: string, arm: string, occasion: number, metric: string, where: Where, reported: boolean): Reading {
    return remembered(this.readings, key, () => this.run(arm, occasion).read(metric, where, reported));
  }
}

/** What stands in for a value that the logs lack, given its cause and a uniform draw of its own. */
type Filler = (cause: string, uniform: number) => number;

function add<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): void {
  sets.set(key, (sets.get(key) ?? new Set<Item>()).add(item));
}

/** One domain's effects from some of the systems, and what was found to be missing on the way. */
export class Attempt {
  /** By cause: the systems that lack a value for it. */
  readonly gaps = new Map<string, Set<SystemReader>>();
  /** By cause: the tasks that were left out of some metric. */
  readonly leftOut = new Map<string, Set<string>>();
  /** By system and arm: why its budget is unknown. */
  private readonly uncosted = new Map<string, string>();

  constructor(
    private readonly condition: Condition,
    private readonly systems: ReadonlyMap<string, readonly SystemReader[]>,
    private readonly domain: string,
    private readonly seed: number | string,
  ) {}

  estimate(fill?: Filler): Effect[] {
    const domains = [...this.systems]
      .filter(([, own]) => own.length > 0)
      .map(
        ([name, own]): Domain => ({
          name,
          units: own.map((reader) => this.unitOf(reader, fill)),
          uniform: resamplingStream(this.seed, 0, name),
        }),
      );
    const domain = domains.find(({ name }) => name === this.domain) as Domain;
    const own = this.systems.get(this.domain) ?? [];
    const tasks = (): number => {
      const counts = own.flatMap(({ facts }) => [...facts.values()].map((run) => run.tasks)).filter(Boolean);
      return own.length * counts.reduce((least, count) => Math.min(least, count), Number.POSITIVE_INFINITY);
    };
    try {
      return estimateIn(this.condition, domain, domains, tasks);
    } catch (error) {
      // A control of another budget is refused, as in a simulation. Any other refusal is of a design that cannot tell.
      if (!(error instanceof InputError) || !error.path || error.path[0] === "arms") throw error;
      return this.condition.clauses.map(() => ({ ...UNKNOWN, reason: keyedMessage(error) }));
    }
  }

  private unitOf(reader: SystemReader, fill: Filler | undefined): Unit {
    const { name, kinds } = reader.system;
    const id = JSON.stringify([reader.domain, name]);
    const unnamed = (this.condition.population?.kinds ?? []).filter((kind) => kinds[kind] === undefined);
    const noKind = (kind: string): string => `${DESIGN_FILE} does not give "kind.${kind}"`;
    for (const kind of unnamed) add(this.gaps, noKind(kind), reader);
    const level = (kind: string): string => (fill && fill(noKind(kind), 0.5) > 1 ? id : "");
    return {
      kinds: { ...kinds, ...Object.fromEntries(unnamed.map((kind) => [kind, level(kind)])) },
      observe: (_, arm = SYSTEM, occasion = 0) => {
        const { layout, lacks } = reader.about(arm, occasion);
        if (lacks) add(this.gaps, lacks, reader);
        const read = (metric: string, { stage, round, agent, labels }: Where, reported: boolean): number => {
          const where = { stage, round, agent, labels };
          const key = JSON.stringify([arm, occasion, metric, where, reported]);
          const reading = reader.read(key, arm, occasion, metric, where, reported);
          for (const [cause, tasks] of reading.leftOut ?? [])
            for (const task of tasks) add(this.leftOut, cause, `${id} ${task}`);
          if (reading.lacks) add(this.gaps, reading.lacks, reader);
          // A control's cost moves no estimate, but a control whose budget cannot be checked is no control.
          if (metric === "cost" && this.condition.arms) {
            if (reading.lacks) this.uncosted.set(id + arm, reading.lacks);
            return reading.value;
          }
          const uncosted = arm === SYSTEM ? undefined : (this.uncosted.get(id + arm) ?? this.uncosted.get(id + SYSTEM));
          const cause = reading.lacks ?? uncosted;
          return cause && fill ? fill(cause, uniformStream(id, key)()) : reading.value;
        };
        return {
          layout,
          value: (metric, where = {}) => read(metric, where, false),
          reported: (metric, where = {}) => read(metric, where, true),
        };
      },
    };
  }

  /**
   * Per clause, the causes that it depends on. An estimator may pass over a NaN, as a regression does over an undefined
   * rival, so this is found by putting made-up values in the gaps and seeing which estimates move. None is ever reported.
   */
  dependencies(actual: readonly Effect[]): string[][] {
    const causes = this.condition.clauses.map((): string[] => []);
    if (this.gaps.size === 0) return causes;
    const usual = this.estimate((_, uniform) => uniform);
    const moves = (other: readonly Effect[], k: number): boolean =>
      JSON.stringify(other[k]) !== JSON.stringify(usual[k]);
    for (const cause of this.gaps.keys()) {
      // Far above and far below the usual values, and each in an order of its own.
      const probes = [
        (uniform: number): number => 10 + ((uniform * 997) % 1) * 5,
        (uniform: number): number => -10 - ((uniform * 7919) % 1) * 5,
      ].map((probe) => this.estimate((own, uniform) => (own === cause ? probe(uniform) : uniform)));
      for (const [k, own] of causes.entries()) if (probes.some((other) => moves(other, k))) own.push(cause);
    }
    // A count can come out the same by luck, and some estimates are undefined under any filling. Then any gap may be why.
    return causes.map((own, k) =>
      own.length === 0 && (moves(actual, k) || Number.isNaN(usual[k].estimate)) ? [...this.gaps.keys()] : own,
    );
  }
}
