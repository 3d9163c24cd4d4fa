import type { MeasureParams } from "../analysis/measures/replayed.js";
import type { Effect } from "../analysis/theory/condition.js";
import { estimateIn, resamplingStream } from "../analysis/theory/estimate.js";
import { type Domain, type Observation, SYSTEM, type Unit } from "../analysis/theory/observations.js";
import { type Roots, rootsOf } from "../engine/address.js";
import { InputError, type Path } from "../kernel/input-error.js";
import { Key } from "../kernel/key.js";
import { remembered } from "../kernel/remembered.js";
import type { SystemRange } from "../scenario/check-schema.js";
import { override, type Tree } from "../scenario/override.js";
import type { Scenario } from "../scenario/schema.js";
import { armError } from "./arm-failure.js";
import { observeReplicate } from "./observe.js";
import type { Plans } from "./plans.js";
import { conditionOf, type Subject } from "./subject.js";

interface WorldArm {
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
  const domains = simulatedDomains(world, study, plans, { replayed: condition.replayed });
  return domains.map((domain, k) => {
    const counts = world.domains[k].strata.flatMap(({ arms }) => arms.map(({ scenario }) => scenario.tasks.count));
    return estimateIn(condition, domain, domains, () => world.units * Math.min(...counts));
  });
}

/** A study's units, which play an arm when they are first asked about it. */
export function simulatedDomains(world: World, study: number, plans: Plans, params?: MeasureParams): Domain[] {
  return world.domains.map(({ name, strata }, domain) => ({
    name,
    uniform: resamplingStream(world.seed, study, name),
    units: Array.from({ length: world.units }, (_, unit): Unit => {
      const seen = new Map<string, Observation>();
      return {
        kinds: strata[unit % strata.length].kinds,
        observe(measures, arm = SYSTEM, occasion = 0): Observation {
          const id = JSON.stringify([measures, arm, occasion]);
          return remembered(seen, id, () =>
            playArm(world, { study, domain, unit, arm, occasion }, measures, (scenario, roots) =>
              observeReplicate(scenario, roots, unit, plans, params),
            ),
          );
        },
      };
    }),
  }));
}

/** One arm of one unit on one occasion. Domains and units go by position. */
interface RunPlace {
  readonly study: number;
  readonly domain: number;
  readonly unit: number;
  readonly arm: string;
  readonly occasion: number;
}

/** Hands `play` the scenario and the random numbers of one run, which it is to play as the replicate `unit`. */
export function playArm<Result>(
  world: World,
  { study, domain, unit, arm: name, occasion }: RunPlace,
  measures: readonly string[],
  play: (scenario: Scenario, roots: Roots) => Result,
): Result {
  const { name: domainName, strata } = world.domains[domain];
  const arm = strata[unit % strata.length].arms.find((other) => other.name === name);
  if (!arm) throw new InputError("is missing", ["arms", name]);
  const place = JSON.stringify([study, domainName]);
  const streams = { item: `${place} ${occasion}`, response: `${place} ${occasion} ${name}` };
  const { draws, roots } = keysOf(world.seed, place, streams);
  const scenario = world.ranges.reduce<Tree>(
    (tree, { steps, range }, k) =>
      arm.fixed.includes(k) ? tree : override(tree, steps, valueIn(range, draws.uniform(0, k, unit))),
    { ...arm.scenario, measures },
  );
  try {
    return play(scenario as Scenario, roots);
  } catch (error) {
    throw armError(error, { ...(scenario as Scenario), seed: world.seed }, streams);
  }
}

const MOST_KEYS = 100;
const keys = new Map<string, { draws: Key; roots: Roots }>();

/** Seeding a key takes as long as several tasks, and all the units of a domain have the same ones. */
function keysOf(
  seed: World["seed"],
  place: string,
  streams: { item: string; response: string },
): { draws: Key; roots: Roots } {
  const id = JSON.stringify([seed, streams.response]);
  const own = keys.get(id) ?? { draws: Key.fromSeed(seed, `systems ${place}`), roots: rootsOf(seed, streams) };
  if (keys.size >= MOST_KEYS) keys.clear();
  keys.set(id, own);
  return own;
}

/** A range is sampled at 201 evenly spaced points, so that systems often share values and reuse a solved ability. */
function valueIn(range: SystemRange, uniform: number): number {
  if (Array.isArray(range)) return range[Math.floor(uniform * range.length)];
  const share = Math.floor(uniform * 201) / 200;
  return range.log ? range.from * (range.to / range.from) ** share : range.from + share * (range.to - range.from);
}
