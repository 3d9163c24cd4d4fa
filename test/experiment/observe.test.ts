import { run } from "dissensus";
import { expect, test } from "vitest";
import { REPLAYED } from "../../dist/analysis/measures/replayed.js";
import { loadRegistry } from "../../dist/catalog/load.js";
import { rootsOf } from "../../dist/engine/address.js";
import { observeReplicate } from "../../dist/experiment/observe.js";
import { Plans } from "../../dist/experiment/plans.js";
import { resolver } from "../../dist/scenario/resolve.js";

const registry = await loadRegistry([]);
const panel = { replicates: 1, agents: [{ count: 5 }], correlation: 0.4, measures: ["accuracy", "errors"] };
const observe = (input) => observeReplicate(resolver(registry)(input), rootsOf(1), 0, new Plans(registry));

test.each([18, 60])("on %i tasks an observation reports the D_R that run does", async (count) => {
  const input = { ...panel, tasks: { count } };
  const { summary } = (await run(input, { workers: 1 })).toJSON();
  const seen = observe(input);
  for (const metric of ["residualDiversity", "residualDiversityPlugIn"]) {
    expect(seen.reported(metric)).toBeCloseTo(summary.find((row) => row.metric === metric).estimate, 10);
  }
  expect(seen.reported("residualDiversity")).toBeGreaterThan(seen.reported("residualDiversityPlugIn"));
});

test("it reports the round that is asked for, and NaN for a null", () => {
  const seen = observe({ ...panel, rounds: 3, tasks: { count: 4 } });
  for (const round of [0, 1, 2]) {
    expect(seen.reported("memberBrier", { round })).toBeCloseTo(seen.value("memberBrier", { round }), 10);
  }
  expect(seen.reported("residualDiversity")).toBeNaN();
});

const gated = {
  tasks: { count: 60, loss: "brier" },
  agents: [{ count: 3, accuracy: 0.5 }],
  evidence: { readings: 2, reliability: 0.6, overlap: 0.3 },
  features: { lineage: { gap: 1 } },
  gates: { review: { weights: { lineage: 1 }, threshold: 0.8 } },
  discussion: { turns: 1 },
  measures: ["accuracy", "evidence", "fidelity"],
};

test.each(["majority", "evidence"])(
  "under %s, a metric's own replays give the value that all of them do",
  (protocol) => {
    const scenario = resolver(registry)({ ...gated, decision: { protocol } });
    const plans = new Plans(registry);
    const seen = (replayed) => observeReplicate(scenario, rootsOf(1), 0, plans, { replayed });
    const whole = seen(undefined);
    for (const metric of REPLAYED) {
      const where = { gateLoss: { stage: "review" }, repairGain: { labels: { repair: "no review gate" } } }[metric];
      const narrow = seen([metric]);
      expect(Math.abs(whole.value(metric, where))).toBeGreaterThan(0);
      expect(narrow.value(metric, where)).toBe(whole.value(metric, where));
      // A value whose replays were not played is refused, and never made up.
      for (const other of [...REPLAYED, "stageLoss", "fidelityGap"].filter((name) => name !== metric)) {
        expect(() => narrow.value(other)).toThrow(/replayed/);
      }
    }
  },
);

test("systems of one layout share their quantities, and each keeps its own values", () => {
  const plans = new Plans(registry);
  const inputs = [0.4, 0.9].map((accuracy) => ({ ...panel, tasks: { count: 50 }, agents: [{ count: 5, accuracy }] }));
  const shared = inputs.map((input) => observeReplicate(resolver(registry)(input), rootsOf(1), 0, plans));
  const [weak, able] = shared.map((seen) => seen.value("memberAccuracy"));
  expect(weak).toBeCloseTo(0.4, 0.7);
  expect(able).toBeCloseTo(0.9, 0.7);
});
