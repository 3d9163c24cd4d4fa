import { replay, run } from "dissensus";
import { expect, test } from "vitest";
import { expectNear, simulate } from "../support.ts";

const modules = [new URL("outsider.js", import.meta.url)];

test("workers load a user's gate, topology, protocol, strategy and measure", async () => {
  const row = await simulate(
    {
      rounds: 2,
      tasks: { count: 500, options: 4 },
      agents: [{ count: 3 }, { accuracy: 0.4 }],
      evidence: { readings: 1, reliability: 0.25 },
      features: { cue: {} },
      gates: { agenda: { rule: "squared", of: "cue", threshold: 1 } },
      topology: "pairs",
      discussion: { turns: 1 },
      decision: { protocol: "last" },
      adaptation: { strategy: "creep", rate: 1 },
      measures: ["accuracy", "transmission", "truths"],
    },
    { modules, workers: 2 },
  );
  // 2Φ(−1) at shift 0, and Φ(0) + Φ(−2) at shift 1. Half the agents reach the reporter.
  expectNear(row("falseTransmission", { stage: "agenda", round: 0 }), 0.317311);
  expectNear(row("falseTransmission", { stage: "aggregation", round: 1 }), 0.52275 / 2);
  expectNear(row("accuracy", { round: 0 }), 0.4);
  expectNear(row("meanTruth", { round: 0 }), 1.5);
});

test("a gate that often gives no number stops the run, and the error names the replay that fails alike", async () => {
  const scenario = { evidence: { readings: 1 }, gates: { review: { rule: "broken" } } };
  const { message } = await run(scenario, { modules, workers: 2 }).catch((error) => error);
  const [, options] = /more than 1%.*not a number.*replay\(scenario, (.*)\)$/.exec(message);
  await expect(replay(scenario, JSON.parse(options))).rejects.toThrow(/not a number/);
});
