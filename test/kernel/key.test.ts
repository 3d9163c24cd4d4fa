import { expect, test } from "vitest";
import { Key } from "../../dist/kernel/key.js";

const root = Key.fromSeed(1, "test");
const key = new Key();

/** A count lies within four binomial standard errors of its chance. */
function expectShare(count, trials, chance) {
  expect(Math.abs(count - trials * chance)).toBeLessThan(4 * Math.sqrt(trials * chance * (1 - chance)));
}

test("normals have the right moments and tails", () => {
  const row = new Float64Array(40);
  const count = 500_000 * row.length;
  // 2Φ(−x), from SciPy. The last two lie past the ziggurat's base layer.
  const tails = [0.5, 1, 2, 3, 4, 4.1, 4.5];
  const chances = [0.617075077, 0.317310508, 0.045500264, 0.002699796, 6.3342484e-5, 4.1315014e-5, 6.7953462e-6];
  const beyond = tails.map(() => 0);
  let [first, second, third, fourth] = [0, 0, 0, 0];
  for (let task = 0; task < count / row.length; task++) {
    key.derive(root, 0, 0, task).fillNormals(1, 0, row);
    for (const x of row) {
      first += x;
      second += x * x;
      third += x * x * x;
      fourth += x * x * x * x;
      for (let k = 0; Math.abs(x) > tails[k]; k++) beyond[k]++;
    }
  }
  const moments = [first, second, third, fourth];
  for (const [k, [mean, variance]] of [
    [0, 1],
    [1, 2],
    [0, 15],
    [3, 96],
  ].entries()) {
    expect(Math.abs(moments[k] / count - mean)).toBeLessThan(4 * Math.sqrt(variance / count));
  }
  for (const [k, chance] of chances.entries()) expectShare(beyond[k], count, chance);
});

test("a filled row holds the same draws as asking one by one", () => {
  const row = new Float64Array(5000);
  root.fillNormals(3, 7, row);
  expect([...row]).toEqual(Array.from(row, (_, index) => root.normal(3, 7, index)));
});

const PARTS = ["replicate", "round", "task", "purpose", "entity", "index"];
const neighbours = PARTS.flatMap((moved) => PARTS.map((along) => [moved, along]));

test.each(neighbours)("a draw is independent of the next %s, along the %s", (moved, along) => {
  const [side, count] = [16, 51_200];
  const at = (place) => key.derive(root, place[0], place[1], place[2]).uniform(place[3], place[4], place[5]);
  const grid = new Float64Array(side * side);
  for (let k = 0; k < count; k++) {
    const place = [0, 0, 0, 0, 0, 0];
    // There are only 256 purposes, so every walk moves on to other tasks after 100 steps.
    place[2] = 1000 * Math.floor(k / 100);
    place[PARTS.indexOf(along)] += 2 * (k % 100);
    const here = at(place);
    place[PARTS.indexOf(moved)]++;
    grid[Math.floor(here * side) * side + Math.floor(at(place) * side)]++;
  }
  const expected = count / grid.length;
  const chiSquare = grid.reduce((sum, seen) => sum + (seen - expected) ** 2 / expected, 0);
  // The 10⁻⁵ and 1 − 10⁻⁵ quantiles on 255 degrees of freedom.
  expect(chiSquare).toBeGreaterThan(170);
  expect(chiSquare).toBeLessThan(363);
});

test("neighbouring seeds, and the two names of one seed, are unrelated", () => {
  const count = 20_000;
  const coin = (seed, name) => Key.fromSeed(seed, name).uniform(0, 0, 0) < 0.5;
  let [nextSeed, otherName] = [0, 0];
  for (let seed = 0; seed < count; seed++) {
    nextSeed += Number(coin(seed, "item") === coin(seed + 1, "item"));
    otherName += Number(coin(seed, "item") === coin(seed, "response"));
  }
  expectShare(nextSeed, count, 0.5);
  expectShare(otherName, count, 0.5);
  expect(Key.fromSeed(1, "")).not.toEqual(Key.fromSeed(11, ""));
});

test("no two addresses share a key", () => {
  const keys = new Set();
  for (let k = 0; k < 40 ** 3; k++) {
    keys.add(JSON.stringify(key.derive(root, k % 40, Math.floor(k / 40) % 40, Math.floor(k / 1600))));
  }
  expect(keys.size).toBe(40 ** 3);
});

test("uniforms filled for many entities are those drawn one by one", () => {
  const entities = Int32Array.of(0, 7, 2 ** 24 - 1);
  const row = new Float64Array(entities.length);
  root.fillUniforms(200, entities, 3, row);
  expect([...row]).toEqual([...entities].map((entity) => root.uniform(200, entity, 3)));
});
