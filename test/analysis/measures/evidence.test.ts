import { run } from "dissensus";
import { expect, test } from "vitest";
import { posteriorEntropy } from "../../../src/stats/posterior-entropy.ts";
import { sample } from "../../engine/drive.ts";
import { overBinomial, sum } from "../../engine/theory.ts";
import { expectNear, simulate } from "../../support.ts";

const measures = ["evidence"];

/** The best possible log loss (bits) and Brier score, over every sequence of readings that name the truth with these chances. */
function bestLosses(chances, options) {
  const losses = { bits: 0, brier: 0 };
  for (let code = 0; code < options ** chances.length; code++) {
    const joint = Array.from({ length: options }, (_, truth) =>
      chances.reduce(
        (p, q, k) => p * (Math.floor(code / options ** k) % options === truth ? q : (1 - q) / (options - 1)),
        1 / options,
      ),
    );
    const total = sum(joint, (p) => p);
    losses.bits -= sum(joint, (p) => p * Math.log2(p / total));
    losses.brier += total - sum(joint, (p) => (p * p) / total);
  }
  return losses;
}

test("conditional mutual information by enumeration", async () => {
  const evidence = { readings: 1, reliability: 0.75 };
  const row = await simulate({
    replicates: 20,
    tasks: { count: 5000 },
    agents: [{ name: "a", count: 3 }],
    evidence,
    measures,
  });
  expectNear(row("evidenceGain", { agent: "a-1" }), 0.114529);
  expect(row("evidenceGain").oracle).toBeUndefined();
  expect(row("evidenceGainExact", { agent: "a-1", oracle: true }).estimate).toBeCloseTo(0.114529, 6);
  expectNear(row("evidenceGainNull"), 0, { widest: 1e-4 });
});

test("packs that differ in size, kind and reliability, on 100 tasks a replicate", async () => {
  const agents = [
    { name: "sharp", evidence: { readings: 1, reliability: 0.85 } },
    { name: "dull", evidence: { readings: 3, reliability: 0.5 } },
    { name: "critic", evidence: { readings: 2, reliability: 0.9, kind: "excludes" } },
    { name: "idle" },
  ];
  const chances = { sharp: [0.85], dull: [0.5, 0.5, 0.5], critic: [0.1, 0.1], idle: [] };
  const row = await simulate({ replicates: 400, tasks: { count: 100, options: 3 }, agents, measures });
  const all = bestLosses(Object.values(chances).flat(), 3);
  for (const agent of Object.keys(chances)) {
    const without = bestLosses(Object.values({ ...chances, [agent]: [] }).flat(), 3);
    expect(row("evidenceGainExact", { agent }).estimate).toBeCloseTo(without.bits - all.bits, 9);
    expectNear(row("evidenceGain", { agent }), without.bits - all.bits);
    expectNear(row("logLossGain", { agent }), (without.bits - all.bits) * Math.LN2);
    expectNear(row("brierGain", { agent }), without.brier - all.brier);
    expectNear(row("evidenceGainNull", { agent }), 0, { widest: 0.001 });
  }
  expect(row("lineageDuplication", { agent: "idle" })).toMatchObject({
    estimate: null,
    reason: "the agent has no readings",
  });
});

test.each([0, 0.6, 1])("three agents whose packs overlap by %f", async (overlap) => {
  const agents = [{ name: "a", count: 3, voice: 0.8 }];
  const row = await sample({ agents, evidence: { readings: 1, reliability: 0.75, overlap }, measures }, 20_000);
  const bits = (origins) => bestLosses(Array(origins).fill(0.75), 2).bits;
  // A pack adds an origin unless it holds the common one along with another pack.
  const gain = overBinomial(2, overlap, (common) => {
    const origins = 2 - common + Math.min(1, common);
    return (common > 0 ? 1 - overlap : 1) * (bits(origins) - bits(origins + 1));
  });
  const duplication = overlap * (1 - (1 - overlap) ** 2);
  for (const agent of [null, "a-1", "a-3"]) {
    expectNear(row("evidenceGain", { agent }), gain);
    expectNear(row("evidenceGainExact", { agent }), gain);
    expectNear(row("lineageDuplication", { agent }), duplication);
    expectNear(row("sourceOverlap", { agent }), overlap ** 2 / (2 - overlap ** 2));
    // A voiced unique claim is lacking from the baselines on the other two packs, and never from that on its own.
    const lacking = (agent ? 1 : 3) * 0.8 * (1 - duplication) * (2 / 3);
    // A claim counts 1 or −1, which has twice the spread of a plain count.
    expectNear(row("soundDivergence", { agent }), (0.75 - 0.25) * lacking, { widest: 0.008 });
    expectNear(row("falseDivergence", { agent }), 0.25 * lacking);
  }
});

test.each([
  ["supports", 2, 0.5],
  ["supports", 5, 0.2],
  ["supports", 5, 0.6],
  ["excludes", 5, 0.8],
  ["excludes", 3, 0.9],
])("B⁺ is net of chance: %s, %i options, reliability %f", async (kind, options, reliability) => {
  const evidence = { readings: 1, kind, reliability };
  const row = await sample({ tasks: { options }, agents: [{ count: 3 }], evidence, measures }, 3000);
  const chance = kind === "supports" ? 1 / options : 1 - 1 / options;
  expectNear(row("soundDivergence"), (2 * (reliability - chance)) / (1 - chance), { widest: 0.05 });
});

test("masking a pack costs the decision what the pack was worth, if it gets through", async () => {
  const scenario = {
    tasks: { loss: "brier" },
    agents: [{ name: "a", count: 3, accuracy: 0.5 }],
    evidence: { readings: 1, reliability: 0.75 },
    decision: { protocol: "evidence" },
    measures,
  };
  const worth = bestLosses([0.75, 0.75], 2).brier - bestLosses([0.75, 0.75, 0.75], 2).brier;
  const open = await sample(scenario, 20_000);
  for (const agent of [null, "a-2"]) expectNear(open("maskingEffect", { agent }), worth);
  const shut = await sample({ ...scenario, gates: { agenda: { capacity: 0 } } }, 10_000);
  expect(shut("maskingEffect").estimate).toBeCloseTo(0, 6);
  expect(shut("evidenceGain").lower).toBeGreaterThan(0.1);
});

test("paraphrases of one origin differ on the surface and add nothing", async () => {
  const surface = (overlap, paraphrase) =>
    sample({ agents: [{ count: 3 }], evidence: { readings: 2, overlap }, wording: { paraphrase }, measures }, 3000);
  expectNear((await surface(0, 1))("surfaceDiversity"), 1);
  // Half of the pairs share an origin, and so a wording; the rest are at right angles on average.
  expectNear((await surface(1, 0))("surfaceDiversity"), 0.5);
  const reworded = await surface(1, 100);
  expectNear(reworded("surfaceDiversity"), 1);
  for (const metric of ["evidenceGain", "soundDivergence"]) expect(reworded(metric).estimate).toBe(0);
});

const PLAIN = { replicates: 6, tasks: { count: 40 }, agents: [{ count: 3 }], evidence: { readings: 2, overlap: 0.3 } };
const rowsOf = async (scenario, group) =>
  (await run(scenario, { workers: 1 })).toJSON().summary.filter((row) => row.group === group);

test("planted twins are no part of any pack", async () => {
  const scenario = { ...PLAIN, features: { cue: {} }, gates: { agenda: { weights: { cue: 1 } } }, measures };
  expect(await rowsOf({ ...scenario, twins: { count: 2 } }, "evidence")).toEqual(await rowsOf(scenario, "evidence"));
});

test("its replays change no other measure", async () => {
  const scenario = { ...PLAIN, discussion: { turns: 1 }, decision: { protocol: "evidence" } };
  expect(await rowsOf({ ...scenario, measures: ["evidence", "accuracy"] }, "accuracy")).toEqual(
    await rowsOf({ ...scenario, measures: ["accuracy"] }, "accuracy"),
  );
});

test.each([
  [{ evidence: {} }, "soundDivergence", /no agent has readings/],
  [{ tasks: { count: 19 } }, "evidenceGain", /20 tasks/],
  [{ tasks: { count: 20, options: 50 } }, "evidenceGainExact", /too many/],
  [{ agents: [{}], evidence: { readings: 1 } }, "sourceOverlap", /another agent/],
  [{ agents: [{}], evidence: { readings: 1 } }, "surfaceDiversity", /two agents/],
])("with %j, %s is null with a reason", async (change, metric, reason) => {
  const row = await simulate({ ...PLAIN, ...change, measures });
  expect(row(metric)).toMatchObject({ estimate: null, reason: expect.stringMatching(reason) });
});

test("a thousand faint readings do not overflow the enumeration", () => {
  const weight = Math.log(0.51 / 0.49);
  let chance = 0.49 ** 1000;
  let bits = 0;
  for (let right = 0; right <= 1000; right++) {
    bits += chance * Math.log2(1 + Math.exp((1000 - 2 * right) * weight));
    chance *= ((1000 - right) / (right + 1)) * (0.51 / 0.49);
  }
  expect(posteriorEntropy([weight], [1000], 2)).toBeCloseTo(bits, 8);
});
