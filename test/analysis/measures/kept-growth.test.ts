import { expect, test } from "vitest";
import { dynamicsHistory } from "../../../dist/analysis/measures/dynamics/history.js";

const STRIDE = 6;

/** Sums in which J falls from 0.8 and comes back every 50 rounds. Every seventh round has no claims. */
function sumsOf(rounds) {
  const round = (k) => (k % 7 === 3 ? [0, 0, 0, 0, 0, 0] : [0, 0, 900, 100, 100 + 10 * (k % 50), 900 - 10 * (k % 50)]);
  return Float64Array.from(Array.from({ length: rounds }, (_, k) => round(k)).flat());
}

function keptOf(rounds) {
  return dynamicsHistory({ rounds, gates: [], mechanisms: {} }, STRIDE).quantities().slice(1);
}

test("one reading of selectivityKept looks at each sum a few times, however many the rounds", () => {
  const looks = (rounds) => {
    let count = 0;
    const sums = new Proxy(sumsOf(rounds), { get: (own, key) => ++count && own[key] });
    const reading = Symbol();
    for (const { value } of keptOf(rounds)) value(sums, reading);
    return count;
  };
  expect(looks(1000) / looks(100)).toBeLessThan(10.5);
});

test("it passes over empty rounds, keeps a trough, and sees sums that were changed in place", () => {
  const [kept, sums, reading] = [keptOf(120), sumsOf(120), Symbol()];
  const expected = { 2: 0.78, 3: 0.78, 4: 0.76, 49: 0.31, 50: 0.31, 119: 0.31 };
  for (const [round, level] of Object.entries(expected)) {
    expect(kept[round].value(sums, reading)).toBeCloseTo(level / 0.8, 12);
  }
  sums.copyWithin(2 * STRIDE, STRIDE, 2 * STRIDE);
  expect(kept[2].value(sums)).toBeCloseTo(0.79 / 0.8, 12);
});
