import fc from "fast-check";
import { expect, test } from "vitest";
import { Votes } from "../../src/records/votes.ts";

function expectCounted(votes, options, stances) {
  votes.count(Int32Array.from(stances));
  const all = [...Array(options).keys()];
  const count = (option) => stances.filter((stance) => stance === option).length;
  const most = Math.max(...all.map(count));
  expect([-1, ...all].map((option) => votes.of(option))).toEqual([-1, ...all].map(count));
  expect(votes.most).toBe(most);
  const leaders = Array.from({ length: votes.leaders }, (_, rank) => votes.leader(rank));
  expect(leaders).toEqual(all.filter((option) => count(option) === most));
}

test("counts and leaders are those of a plain count, for small panels and large", () => {
  const panels = fc.integer({ min: 1, max: 6 }).chain((options) => {
    const stances = fc.array(fc.integer({ min: -1, max: options - 1 }), { maxLength: 40, size: "max" });
    return fc.tuple(fc.constant(options), stances);
  });
  fc.assert(
    fc.property(panels, ([options, stances]) => expectCounted(new Votes(options), options, stances)),
    { seed: 1, numRuns: 500 },
  );
});

test("a unanimous panel spills into no other count, and leaves nothing behind", () => {
  const votes = new Votes(4);
  for (const agents of [31, 32, 64, 1]) {
    for (let stance = -1; stance < 4; stance++) expectCounted(votes, 4, Array(agents).fill(stance));
  }
});
