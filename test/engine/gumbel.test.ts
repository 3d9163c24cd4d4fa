import { expect, test } from "vitest";
import { GumbelRace, UNDECIDED } from "../../dist/engine/updates/gumbel.js";
import { AddressedDraw, Key } from "../../dist/kernel/key.js";

const leaderOf = (scores) => scores.indexOf(Math.max(...scores));

test.each([
  [2, 1],
  [100, 1],
  [30, 0.01],
  [30, 50],
])("of %i options at a noise of %d, the winner is the one that all the logarithms give", (options, noise) => {
  const key = Key.fromSeed(1, "race");
  const [draw, race] = [new AddressedDraw(key), new GumbelRace(options)];
  let [undecided, wrong] = [0, 0];
  for (let entity = 0; entity < 20_000; entity++) {
    const scores = new Float64Array(options).map((_, k) => noise * (k % 3));
    draw.at(1, entity);
    const noisy = scores.map((score, k) => score - noise * Math.log(-Math.log(draw.uniform(k + 1))));
    const leader = race.leader(scores, noise, key, 1, entity);
    undecided += +(leader === UNDECIDED);
    wrong += +((leader === UNDECIDED ? leaderOf(scores) : leader) !== leaderOf(noisy));
  }
  expect(wrong).toBe(0);
  // Both ways of finding the winner must have been tried.
  expect(undecided).toBeGreaterThan(0);
  expect(undecided).toBeLessThan(20_000);
});
