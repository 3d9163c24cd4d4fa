import { remembered } from "../../kernel/remembered.js";
import { abridged } from "../logs/place.js";
import type { Condition, Effect } from "../theory/condition.js";
import { UNKNOWN } from "../theory/effects.js";
import { DESIGN_FILE } from "./columns.js";
import { Attempt, SystemReader } from "./logged-attempt.js";
import type { Experiment } from "./system-log.js";

/** Estimates conditions from an experiment's logs, by the code that estimates them from a simulated study. */
export class LoggedStudy {
  private readonly systems: ReadonlyMap<string, readonly SystemReader[]>;
  private readonly notes: readonly string[];

  /** `domains` are those declared beforehand. The `seed` is that of any resampling. */
  constructor(
    private readonly experiment: Experiment,
    domains: readonly string[],
    private readonly seed: number | string,
  ) {
    const readers = (domain: string): SystemReader[] =>
      (experiment.domains.get(domain) ?? []).map((system) => new SystemReader(system, domain));
    this.systems = new Map(domains.map((domain) => [domain, readers(domain)]));
    const others = [...experiment.domains.keys()].filter((domain) => !domains.includes(domain));
    const undeclared = others.map((domain) => `the domain "${domain}" is not in the scenario, and was not read`);
    this.notes = [...experiment.notes, ...undeclared];
  }

  effects(condition: Condition): { domain: string; effects: Effect[] }[] {
    return [...this.systems].map(([domain, { length }]) => {
      if (length > 0) return { domain, effects: this.effectsIn(condition, domain) };
      const reason = this.experiment.lacks ?? `${DESIGN_FILE} has no row for the domain "${domain}"`;
      return { domain, effects: condition.clauses.map(() => ({ ...UNKNOWN, reason })) };
    });
  }

  /** Systems that lack what a clause needs are left out of it and named. If half of them do, it has no estimate. */
  private effectsIn(condition: Condition, domain: string): Effect[] {
    const all = this.systems.get(domain) ?? [];
    const attempts = new Map<string, { attempt: Attempt; effects: Effect[]; causes: string[][] }>();
    const without = (dropped: ReadonlySet<SystemReader>) => {
      const kept = new Map([...this.systems].map(([name, own]) => [name, own.filter((one) => !dropped.has(one))]));
      const key = JSON.stringify([...kept.values()].map((own) => own.map(({ system }) => system.name)));
      return remembered(attempts, key, () => {
        const attempt = new Attempt(condition, kept, domain, this.seed);
        const effects = attempt.estimate();
        return { attempt, effects, causes: attempt.dependencies(effects) };
      });
    };
    return condition.clauses.map((_, clause): Effect => {
      const dropped = new Set<SystemReader>();
      const gaps: string[] = [];
      for (;;) {
        const { attempt, effects, causes } = without(dropped);
        for (const cause of causes[clause]) {
          const lacking = [...(attempt.gaps.get(cause) ?? [])];
          for (const reader of lacking) dropped.add(reader);
          const names = lacking.map((one) => `${one.domain}/${one.system.name}`);
          gaps.push(all.every((one) => lacking.includes(one)) ? cause : `${cause} (${abridged(names, 5)})`);
        }
        if (2 * all.filter((one) => dropped.has(one)).length >= all.length)
          return { ...UNKNOWN, reason: [...gaps, effects[clause].reason].filter(Boolean).join("; ") };
        if (causes[clause].length > 0) continue;
        const idle = [...attempt.gaps.keys()].filter((cause) => !causes.some((own) => own.includes(cause)));
        const notes = [
          ...idle.map((cause) => `missing, to no effect here: ${cause}`),
          ...gaps.map((gap) => `systems left out: ${gap}`),
          ...[...attempt.leftOut].map(([cause, { size }]) => `tasks left out where it is needed (${size}): ${cause}`),
          ...this.notes,
        ];
        return { ...effects[clause], ...(notes.length > 0 && { note: notes.join("; ") }) };
      }
    });
  }
}
