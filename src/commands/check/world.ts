import { SYSTEM } from "../../analysis/theory/observations.js";
import type { Stratum, World } from "../../experiment/trial.js";
import { isAtOrUnder } from "../../kernel/dotted-path.js";
import { InputError } from "../../kernel/input-error.js";
import type { Cell, Design } from "../../scenario/design.js";
import { stepsOf, type Tree } from "../../scenario/override.js";
import { type Layer, layersOf, rangeEnds } from "../../session/uses.js";

/** The name of a domain that a scenario leaves unnamed. They count from 1. */
export const sampleName = (count: number): string => `sample ${count}`;

/** The scenario's domains; or, if it names none, this many independent samples of the one world. */
function domainsOf({ scenario: { domains } }: Cell, unnamed: number): Layer[] {
  const given = domains ?? Array.from({ length: unnamed }, (_, k) => sampleName(k + 1));
  return layersOf(Array.isArray(given) ? Object.fromEntries(given.map((name) => [name, {}])) : given, ["domains"]);
}

/** Resolves and checks every arm in every domain and stratum. `arms` are beside the scenario's own. */
export function worldOf(design: Design, cell: Cell, unnamedDomains: number, arms: Record<string, Tree> = {}): World {
  const { seed, replicates, systems } = cell.scenario;
  const armLayers = layersOf({ [SYSTEM]: {}, ...arms, ...cell.scenario.arms }, ["arms"]);
  const ranges = Object.entries(systems?.ranges ?? {});
  const combinations = Object.entries(systems?.kinds ?? {}).reduce<[string, Layer][][]>(
    (all, [kind, levels]) =>
      all.flatMap((earlier) =>
        layersOf(levels, ["systems", "kinds", kind]).map((level) => [...earlier, [kind, level] as [string, Layer]]),
      ),
    [[]],
  );
  if (combinations.length === 0) throw new InputError("every kind needs a level", ["systems", "kinds"]);

  const stratumOf = (domain: Layer, combination: [string, Layer][]): Stratum => ({
    kinds: Object.fromEntries(combination.map(([kind, { name }]) => [kind, name])),
    arms: armLayers.map((arm) => {
      const later = [domain, ...combination.map(([, level]) => level), arm];
      // Both ends of each range are checked here. The workers draw the values between them.
      const [scenario] = rangeEnds(systems).map(
        (end) => design.cellUnder(cell.index, ...cell.layers, end, ...later).scenario,
      );
      const sets = (path: string): boolean =>
        later.some(({ overrides }) => Object.keys(overrides).some((own) => isAtOrUnder(path, own)));
      const {
        expect: _e,
        margins: _m,
        domains: _d,
        arms: _a,
        systems: _s,
        predictions: _p,
        map: _r,
        ...world
      } = scenario;
      return { name: arm.name, scenario: world, fixed: [...ranges.keys()].filter((k) => sets(ranges[k][0])) };
    }),
  });
  const domains = domainsOf(cell, unnamedDomains).map((domain) => ({
    name: domain.name,
    strata: combinations.map((combination) => stratumOf(domain, combination)),
  }));
  for (const [path, range] of ranges) {
    if (!Array.isArray(range) && range.log && !(range.from * range.to > 0)) {
      throw new InputError("a log range cannot reach 0", ["systems", "ranges", path]);
    }
    // A fraction is tried, so that a path that takes only whole numbers is refused here and not on a worker.
    if (!Array.isArray(range) && Math.abs(range.to - range.from) >= 1) {
      design.cellUnder(cell.index, ...cell.layers, {
        at: ["systems", "ranges"],
        overrides: { [path]: Math.min(range.from, range.to) + 0.5 },
      });
    }
  }
  const first = domains[0].strata[0].arms[0].scenario;
  return {
    seed,
    units: replicates,
    ranges: ranges.map(([path, range]) => ({ steps: stepsOf(first, path), range })),
    domains,
  };
}
