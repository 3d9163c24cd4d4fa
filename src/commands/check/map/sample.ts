import { isAtOrUnder } from "../../../kernel/dotted-path.js";
import { InputError, type Path, under } from "../../../kernel/input-error.js";
import { uniformStream } from "../../../kernel/stream.js";
import { suggest } from "../../../kernel/suggest.js";
import type { MapSettings } from "../../../scenario/check-schema.js";
import type { Arm, Cell, Design } from "../../../scenario/design.js";
import type { Tree } from "../../../scenario/override.js";
import { scaleOf } from "../../../scenario/sampled-axes.js";
import { layersOf } from "../../../session/uses.js";
import { latinHypercube } from "../../../stats/latin-hypercube.js";

interface SampledWorld {
  /** Each range's value by its path, and each kind's level by its name. */
  readonly values: Tree;
  readonly cell: Cell;
}

/** A range or a kind, as a function of a uniform draw in [0, 1). */
interface Dimension {
  readonly name: string;
  at(share: number): { value: unknown; layer: Arm };
}

/** These say how a world is judged or belong to other commands, so to draw them would change no world. */
const NOT_OF_A_WORLD =
  /^(map|seed|expect|margins|alpha|predictions|measures|power|certify|contrast|precision|threshold)(\.|$)/;
const ENDS = [0, 1 - Number.EPSILON];

function dimensionsOf({ over, kinds }: MapSettings): Dimension[] {
  const ranges = Object.entries(over).map(([name, range]): Dimension => {
    const scale = under(["map", "over", name], () => scaleOf(range));
    const drawn = (value: unknown): ReturnType<Dimension["at"]> => ({
      value,
      layer: { at: ["map", "over"], overrides: { [name]: value } },
    });
    return { name, at: (share) => drawn(scale(share)) };
  });
  const choices = Object.entries(kinds).map(([name, given]): Dimension => {
    const at = ["map", "kinds", name];
    const levels = layersOf(given, at);
    if (new Set(levels.map(({ overrides }) => JSON.stringify(overrides))).size < 2)
      throw new InputError("needs two or more levels that differ", at);
    if (Object.hasOwn(over, name)) throw new InputError("is also the path of a range; give it another name", at);
    const drawn = (layer: (typeof levels)[number]): ReturnType<Dimension["at"]> => ({ value: layer.name, layer });
    return { name, at: (share) => drawn(levels[Math.floor(share * levels.length)]) };
  });
  return [...ranges, ...choices];
}

/** `fixed` are the paths that the caller or a sweep has set, which a draw would silently replace. */
function checkPaths({ scenario }: Cell, { over, kinds }: MapSettings, fixed: readonly string[]): void {
  const places: Path[] = [
    ...Object.keys(over).map((path) => ["map", "over", path]),
    ...Object.entries(kinds)
      .flatMap(([name, levels]) => layersOf(levels, ["map", "kinds", name]))
      .flatMap(({ at, overrides }) => Object.keys(overrides).map((path) => [...at, path])),
  ];
  for (const at of places) {
    const path = `${at.at(-1)}`;
    if (NOT_OF_A_WORLD.test(path)) throw new InputError("is no part of the world, which is all that a map varies", at);
    const lost = fixed.find((own) => isAtOrUnder(own, path));
    if (lost) throw new InputError(`would replace the given ${lost}; drop it with --set ${at.join(".")}=null`, at);
    const [section, name] = path.split(".");
    if (section !== "arms" || name === undefined) continue;
    const arms = Object.keys(scenario.arms ?? {});
    if (!arms.includes(name)) throw new InputError(`can have no effect: ${name} is no arm${suggest(name, arms)}`, at);
  }
}

/** A Latin hypercube over a cell's `map`. Every world is checked, and so are the ends of the ranges. */
export function sampleWorlds(design: Design, cell: Cell, set: Tree): SampledWorld[] {
  const [{ points, seed }, dimensions] = design.locating(cell.index, () => {
    const { map, name } = cell.scenario;
    const declared = map ? dimensionsOf(map) : [];
    if (!map || declared.length === 0) {
      const example = "{ over: { correlation: { from: 0, to: 0.9 } } }";
      throw new InputError(`${name} declares no ranges to sample worlds from, as in ${example}`, ["map"]);
    }
    checkPaths(cell, map, Object.keys({ ...set, ...cell.values }));
    return [map, declared] as const;
  });
  const worldAt = (shareOf: (dimension: number) => number): SampledWorld => {
    const drawn = dimensions.map((dimension, k) => dimension.at(shareOf(k)));
    return {
      values: Object.fromEntries(drawn.map(({ value }, k) => [dimensions[k].name, value])),
      cell: design.cellUnder(cell.index, ...drawn.map(({ layer }) => layer)),
    };
  };
  const ends = ENDS.map((end) => worldAt(() => end));
  const shares = latinHypercube(points, dimensions.length, uniformStream(seed, "latin"));
  const worlds = Array.from({ length: points }, (_, point) => worldAt((k) => shares(point, k)));
  design.refuseIdleLayers([...ends, ...worlds].map((world) => world.cell));
  return worlds;
}
