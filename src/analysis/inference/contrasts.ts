import { InputError, type Path } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";

/** A factor of an experiment, as far as a contrast needs to know it. */
export interface NamedFactor {
  readonly name: string;
  readonly levels: readonly { readonly name: string }[];
}

interface Contrast {
  /** A factor, an interaction such as `a:b`, or a weight for each arm. It may be left out if there is one factor. */
  readonly contrast?: string | Readonly<Record<string, number>>;
  /** Factors that are held at one level. The contrast is averaged over the levels of the others. */
  readonly at: Readonly<Record<string, string>>;
}

/** Each arm as the level of every factor. The last factor moves fastest. */
export function armLevels(factors: readonly NamedFactor[]): number[][] {
  return factors.reduce<number[][]>(
    (arms, { levels }) => arms.flatMap((arm) => levels.map((_, level) => [...arm, level])),
    [[]],
  );
}

export function armName(factors: readonly NamedFactor[], arm: readonly number[]): string {
  return factors.map(({ levels }, k) => levels[arm[k]].name).join("/") || "all";
}

/** The positions of the factors that a contrast such as `a:b` crosses. */
export function contrastFactors(factors: readonly NamedFactor[], { contrast }: Contrast): number[] {
  if (typeof contrast === "object") return [];
  if (contrast === undefined && factors.length > 1) {
    throw new InputError(`is missing; name a factor, or an interaction such as ${factors[0].name}:${factors[1].name}`, [
      "contrast",
    ]);
  }
  const crossed = contrast?.split(":").map((name) => positionOf(factors, name.trim(), "factor", ["contrast"])) ?? [
    ...factors.keys(),
  ];
  if (new Set(crossed).size < crossed.length) throw new InputError("names a factor twice", ["contrast"]);
  return crossed;
}

/** Last level minus first, of each factor that the contrast crosses, averaged over the rest or taken where `at` says. */
export function contrastWeights(factors: readonly NamedFactor[], hypothesis: Contrast): number[] {
  const { contrast, at } = hypothesis;
  const arms = armLevels(factors);
  if (typeof contrast === "object") {
    const named = arms.map((arm) => ({ name: armName(factors, arm) }));
    const weights = arms.map(() => 0);
    for (const [name, weight] of Object.entries(contrast))
      weights[positionOf(named, name, "arm", ["contrast", name])] = weight;
    if (weights.every((weight) => weight === 0)) throw new InputError("gives no arm a weight", ["contrast"]);
    if (Object.keys(at).length > 0)
      throw new InputError("can have no effect: the contrast gives its own weights", ["at"]);
    return weights;
  }
  const crossed = contrastFactors(factors, hypothesis);
  const held = new Map(
    Object.entries(at).map(([name, level]) => {
      const k = positionOf(factors, name, "factor", ["at", name]);
      if (crossed.includes(k)) throw new InputError("is in the contrast, so cannot be held at one level", ["at", name]);
      return [k, positionOf(factors[k].levels, level, "level", ["at", name])];
    }),
  );
  const part = (level: number, k: number): number => {
    const count = factors[k].levels.length;
    if (crossed.includes(k)) return +(level === count - 1) - +(level === 0);
    return held.has(k) ? +(held.get(k) === level) : 1 / count;
  };
  return arms.map((arm) => arm.reduce((weight, level, k) => weight * part(level, k), 1) + 0);
}

export function positionOf(list: readonly { name: string }[], name: string, noun: string, path: Path): number {
  const names = list.map((entry) => entry.name);
  if (names.includes(name)) return names.indexOf(name);
  throw new InputError(`there is no ${noun} "${name}"${suggest(name, names)}`, path);
}
