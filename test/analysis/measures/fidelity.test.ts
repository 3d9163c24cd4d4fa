import { run } from "dissensus";
import { describe, expect, test } from "vitest";
import { sample } from "../../engine/drive.ts";
import { Phi, range } from "../../engine/theory.ts";
import {
  ACCURACY,
  bystander,
  HARM,
  HELP,
  overReading,
  RELIABILITY,
  rightWith,
  SHUT,
  WEIGHT,
  WITNESS,
  witness,
} from "../../engine/witness.ts";
import { expectNear, simulate } from "../../support.ts";

const STAGES = ["agenda", "review", "aggregation"];
const measure = (more, tasks = 20_000) => sample({ ...WITNESS, measures: ["fidelity"], ...more }, tasks);
const cueGate = (threshold) => ({ weights: { cue: 1 }, threshold });
/** Three gates, each on a feature of its own, that pass a true claim with chance Φ(1 − threshold). */
const threeGates = (thresholds) => ({
  features: Object.fromEntries(STAGES.map((stage) => [stage, { gap: 1 }])),
  gates: Object.fromEntries(STAGES.map((stage, k) => [stage, { weights: { [stage]: 1 }, threshold: thresholds[k] }])),
});

describe("value", () => {
  test("one claim and one gate give the reference values", async () => {
    const row = await simulate({
      name: "fidelity-gap",
      replicates: 200,
      tasks: { count: 1000 },
      agents: [{ name: "witness", accuracy: 0.6 }],
      evidence: { readings: 1, reliability: 0.8 },
      features: { cue: { gap: 1 } },
      gates: { agenda: { weights: { cue: 1 }, threshold: 1.2 } },
      decision: { protocol: "evidence" },
      measures: ["fidelity"],
    });
    const expected = { realisableValue: 0.398602, efficacy: 0.167708, fidelityGap: 0.230894 };
    const derived = { fidelity: Phi(-0.2), taskwiseGap: 0.230894, interactionGain: 0, unexplainedLoss: 0 };
    for (const [metric, value] of Object.entries({ ...expected, ...derived }))
      expectNear(row(metric, { agent: "witness" }), value);
    expect(row("realisableValue").comparator).toBeUndefined();
  });

  test("a vote's V* comes from the evidence comparator, and no gate is blamed for it", async () => {
    const row = await measure({ agents: [witness(), bystander({ count: 2 })], decision: { protocol: "majority" } });
    expectNear(row("realisableValue", { comparator: "evidence" }), rightWith(WEIGHT, 3) - rightWith(0, 3));
    expect(row("efficacy").estimate).toBe(0);
    expect(row("unexplainedLoss").estimate).toBeCloseTo(row("realisableValue").estimate, 12);
    expect(row("bottleneck").estimate).toBeNull();
  });

  test("an agent with no unique claim has no value, and the row says why", async () => {
    const row = await measure({ agents: [witness(), bystander()] }, 500);
    for (const metric of ["efficacy", "realisableValue", "fidelityGap", "fidelity", "bottleneck"])
      expect(row(metric, { agent: "bystander" })).toMatchObject({
        estimate: null,
        reason: expect.stringMatching(/no unique/),
      });
  });

  test("φ is withheld when a reading says nothing", async () => {
    const row = await measure({ evidence: { readings: 1, reliability: 0.5 } }, 500);
    expect(row("fidelity")).toMatchObject({ estimate: null, reason: expect.stringMatching(/not above 0/) });
  });

  test("φ is withheld, and Γ⁺ is 0, when echoes make a claim count for more than its value", async () => {
    const row = await measure({
      agents: [witness(), bystander({ count: 2 })],
      discussion: { turns: 1 },
      decision: { protocol: "evidence", copyWeight: 1 },
    });
    expectNear(row("efficacy"), rightWith(3 * WEIGHT, 3) - rightWith(0, 3));
    expectNear(row("interactionGain"), rightWith(3 * WEIGHT, 3) - rightWith(WEIGHT, 3));
    expect(row("fidelityGap").estimate).toBe(0);
    expect(row("fidelity")).toMatchObject({ estimate: null, reason: expect.stringMatching(/not monotone/) });
  });

  const right = (logOdds) => rightWith(logOdds, 2);
  const rivalOnly = overReading(right);
  test.each([
    { window: 1, voice: 1, value: right(WEIGHT) - rivalOnly, read: 0.5, added: 0 },
    { window: 1, voice: 0.5, value: right(WEIGHT) - (rivalOnly + right(0)) / 2, added: 0.5 },
    { window: 2, voice: 1, value: overReading((other) => right(WEIGHT + other)) - rivalOnly, read: 1, added: 1 },
  ])("a window of $window, with a rival of voice $voice", async ({ window, voice, value, read, added }) => {
    const row = await measure({
      agents: [witness(), witness({ name: "rival", voice })],
      decision: { protocol: "evidence", window },
    });
    const own = { agent: "witness" };
    expectNear(row("realisableValue", own), value);
    if (read) expectNear(row("efficacy", own), read * value);
    expectNear(row("budgetAdded", own), added);
    expect(row("realisableValue", own).budgetAdded).toBe(added > 0 || undefined);
  });
});

describe("stages", () => {
  test("δ, ε and the profile follow from the gates' pass rates", async () => {
    const thresholds = [0.3, 1, 0.6];
    const passes = thresholds.map((threshold) => Phi(1 - threshold));
    const product = (values) => values.reduce((total, value) => total * value, 1);
    const row = await measure(threeGates(thresholds), 40_000);
    let unexplained = HELP * (1 - product(passes));
    STAGES.forEach((stage, k) => {
      const opened = HELP * product(passes.with(k, 1 - passes[k]));
      unexplained -= opened;
      expectNear(row("gateLoss", { stage }), opened);
      expectNear(row("stageLoss", { stage }), HELP * (1 - passes[k]) * product(passes.slice(k + 1)));
    });
    expectNear(row("unexplainedLoss"), unexplained);
  });

  test("a slow review is a loss at review, and a lost message is no gate's", async () => {
    const row = await measure({
      agents: [witness(), bystander()],
      topology: "relay",
      discussion: { turns: 1, loss: 0.4 },
      gates: { review: { time: 1 } },
    });
    const late = Math.exp(-1);
    expectNear(row("gateLoss", { stage: "review" }), HELP * late * 0.6);
    expectNear(row("stageLoss", { stage: "aggregation" }), HELP * 0.4);
    expectNear(row("unexplainedLoss"), HELP * 0.4);
  });

  test.each([
    { thresholds: [1.5, -0.5, -0.5], named: "agenda" },
    { thresholds: [-0.5, 1.5, -0.5], named: "review" },
    { thresholds: [-0.5, -0.5, 1.5], named: "aggregation" },
    { thresholds: [1.2, 1.2, 1.2], named: null },
    { thresholds: [2, 1.5, -0.5], named: null },
  ])("with thresholds $thresholds the bottleneck is $named in 95% of trials", async ({ thresholds, named }) => {
    const trials = {
      ...WITNESS,
      ...threeGates(thresholds),
      replicates: 20,
      tasks: { count: 20 },
      agents: [witness({ count: 3 })],
      measures: ["fidelity"],
      sweep: { seed: range(20) },
    };
    const { summary } = (await run(trials, { workers: 1 })).toJSON();
    const verdicts = summary.filter(({ metric, agent }) => metric === "bottleneck" && agent === null);
    expect(verdicts).toHaveLength(20);
    expect(verdicts.filter(({ stage }) => stage === named).length).toBeGreaterThanOrEqual(19);
  });
});

test("a channel changes a claim's value by its change in the pass rate", async () => {
  const channels = { human: 3, same: 1, anonymous: 0 };
  const row = await measure({ channels, gates: { agenda: { weights: { prestige: 1 }, noise: 1, threshold: 1.5 } } });
  for (const [channel, prestige] of Object.entries(channels)) {
    const gained = Phi(prestige - 1.5) - Phi(1 - 1.5);
    expectNear(row("channelAdoption", { channel }), gained);
    expectNear(row("channelDiscount", { channel }), gained * HELP);
  }
});

describe("repairs", () => {
  const ungated = RELIABILITY * Phi(1.2 - 1) * HELP - (1 - RELIABILITY) * Phi(1.2) * HARM;
  test.each([
    {
      // A lone witness vetoes just when its blocked claim would have changed the answer.
      more: { gates: { agenda: cueGate(1.2) } },
      gains: { "veto for witness": ungated, "no agenda gate": ungated },
      smallest: "veto for witness",
    },
    {
      more: { gates: { agenda: cueGate(1.2), referee: { ...SHUT, weights: {}, noise: 0 } } },
      gains: { "veto for witness": 0, "no agenda gate": ungated },
      smallest: "no agenda gate",
    },
    {
      more: { agents: [witness(), bystander()], topology: "relay" },
      gains: { "edge from witness": overReading(rightWith) - ACCURACY },
      smallest: "edge from witness",
    },
    {
      more: { agents: [bystander({ count: 4 }), witness()], decision: { protocol: "single" } },
      gains: { "evidence protocol": overReading((logOdds) => rightWith(logOdds, 5)) - ACCURACY },
      smallest: "evidence protocol",
    },
    {
      // This gate stops more harm than help.
      more: { gates: { agenda: cueGate(-0.5) } },
      gains: { "no agenda gate": RELIABILITY * Phi(-1.5) * HELP - (1 - RELIABILITY) * Phi(-0.5) * HARM },
      smallest: undefined,
    },
  ])("the smallest is $smallest", async ({ more, gains, smallest }) => {
    const row = await measure(more);
    for (const [repair, gain] of Object.entries(gains)) expectNear(row("repairGain", { repair }), gain);
    expect(row("smallestRepair").repair).toBe(smallest);
  });
});

describe("accountability", () => {
  test("each share is what the bookkeeping keeps", async () => {
    const row = await measure({
      agents: [witness({ veto: true, conformity: 5 }), witness({ name: "rival", conformity: 5 })],
      discussion: { turns: 1 },
      gates: { agenda: SHUT },
      bookkeeping: { lostSources: 0.1, lostEdits: 0.2, lostReasons: 0.3 },
    });
    const shares = { sourced: 0.9, attributed: 0.8, reasoned: 0.7, appealable: (0.9 * 0.7) / 2 };
    for (const [metric, share] of Object.entries(shares)) expectNear(row(metric), share);
  });

  test("a claim that no reporter carried has no reason, and a share of nothing is null", async () => {
    const row = await measure({ agents: [witness(), bystander()], topology: "relay" }, 500);
    expect([row("sourced").estimate, row("reasoned").estimate]).toEqual([1, 0]);
    expect(row("attributed")).toMatchObject({ estimate: null, reason: "there were no edits" });
  });
});
