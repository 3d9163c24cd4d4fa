import type { Condition, Effect } from "../analysis/theory/condition.js";
import { allowingUnseen } from "../analysis/theory/effects.js";
import { type Domain, type Observation, SYSTEM, type Unit } from "../analysis/theory/observations.js";
import { rootsOf } from "../engine/address.js";
import { InputError, type Path } from "../kernel/input-error.js";
import { Key } from "../kernel/key.js";
import { uniformStream } from "../kernel/stream.js";
import type { SystemRange } from "../scenario/check-schema.js";
import { override, type Tree } from "../scenario/override.js";
import type { Scenario } from "../scenario/schema.js";
import { armError } from "./arm-failure.js";
import { observeReplicate } from "./observe.js";
import type { Plans } from "./plans.js";
import { conditionOf, type Subject } from "./subject.js";

export interface WorldArm {
  readonly name: string;
  readonly scenario: Scenario;
  /** The ranges, by position, whose paths this arm sets for itself. */
  readonly fixed: readonly number[];
}

/** One combination of the population's kinds, in one domain. */
export interface Stratum {
  readonly kinds: Readonly<Record<string, string>>;
  readonly arms: readonly WorldArm[];
}

/** Where a study's data come from, as plain data. The subject's own code is never shown it. */
export interface World {
  readonly seed: number | string;
  /** Systems, or replicates, in each domain. They go round the strata in turn. */
  readonly units: number;
  readonly ranges: readonly { readonly steps: Path; readonly range: SystemRange }[];
  readonly domains: readonly { readonly name: string; readonly strata: readonly Stratum[] }[];
}

export interface TrialJob {
  readonly subject: Subject;
  readonly world: World;
  readonly study: number;
}

/** Simulates one whole study. Returns its effects, indexed by domain and then by clause. */
export function runTrial({ subject, world, study }: TrialJob, plans: Plans): Effect[][] {
  const condition = conditionOf(subject, plans.registry);
  const domains = world.domains.map(({ name, strata }): Domain => {
    const place = JSON.stringify([study, name]);
    const draws = Key.fromSeed(world.seed, `systems ${place}`);
    const units = Array.from({ length: world.units }, (_, index) =>
      unitOf(world, strata[index % strata.length], place, index, draws, plans, condition),
    );
    return { name, units, uniform: uniformStream(world.seed, `resampling ${place}`) };
  });
  return domains.map((domain, k) => {
    const counts = world.domains[k].strata.flatMap(({ arms }) => arms.map(({ scenario }) => scenario.tasks.count));
    const tasks = world.units * Math.min(...counts);
    return condition
      .estimate(domain, domains)
      .map((effect, clause) => (condition.clauses[clause].correlation ? effect : allowingUnseen(effect, tasks)));
  });
}

function unitOf(
  world: World,
  { kinds, arms }: Stratum,
  place: string,
  index: number,
  draws: Key,
  plans: Plans,
  { replayed }: Condition,
): Unit {
  const seen = new Map<string, Observation>();
  const play = (measures: readonly string[], name: string, occasion: number): Observation => {
    const arm = arms.find((other) => other.name === name);
    if (!arm) throw new InputError("is missing", ["arms", name]);
    const scenario = world.ranges.reduce<Tree>(
      (tree, { steps, range }, k) =>
        arm.fixed.includes(k) ? tree : override(tree, steps, valueIn(range, draws.uniform(0, k, index))),
      { ...arm.scenario, measures },
    );
    const streams = { item: `${place} ${occasion}`, response: `${place} ${occasion} ${name}` };
    try {
      return observeReplicate(scenario as Scenario, rootsOf(world.seed, streams), index, plans, { replayed });
    } catch (error) {
      throw armError(error, { ...(scenario as Scenario), seed: world.seed }, streams);
    }
  };
  return {
    kinds,
    observe(measures, arm = SYSTEM, occasion = 0): Observation {
      const id = JSON.stringify([measures, arm, occasion]);
      const observation = seen.get(id) ?? play(measures, arm, occasion);
      seen.set(id, observation);
      return observation;
    },
  };
}

/** A range is sampled at 201 evenly spaced points, so that systems often share values and reuse a solved ability. */
function valueIn(range: SystemRange, uniform: number): number {
  if (Array.isArray(range)) return range[Math.floor(uniform * range.length)];
  const share = Math.floor(uniform * 201) / 200;
  return range.log ? range.from * (range.to / range.from) ** share : range.from + share * (range.to - range.from);
}
