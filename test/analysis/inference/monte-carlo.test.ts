import { run } from "dissensus";
import { expect, test } from "vitest";
import { estimateAll } from "../../../dist/analysis/inference/monte-carlo.js";
import { rate } from "../../../dist/analysis/measures/measure.js";
import { pick, simulate } from "../../support.ts";

test.each([
  ["10 replicates", { replicates: 10, tasks: { count: 30 } }],
  ["blocks of unequal size", { replicates: 290, tasks: { count: 1 } }],
  ["the tasks of a lone replicate", { replicates: 1, tasks: { count: 300 } }],
])("intervals cover the truth 95%% of the time over %s", async (_, size) => {
  const seeds = 400;
  const { summary } = await run(
    {
      ...size,
      agents: [{ count: 3 }],
      evidence: { readings: 1, reliability: 0.5 },
      features: { cue: { gap: 1 } },
      gates: { agenda: { weights: { cue: 1 } } },
      measures: ["accuracy", "errors", "transmission"],
      sweep: { seed: { from: 1, to: seeds, step: 1 } },
    },
    { workers: 1 },
  );
  const rows = summary.objects().filter(({ agent, stage }) => agent === null && (stage ?? "agenda") === "agenda");
  const truths = { accuracy: 0.784, memberAccuracy: 0.7, errorCorrelation: 0, selectivity: 0.841345 - 0.5 };
  for (const [metric, truth] of Object.entries(truths)) {
    const covered = rows.filter((row) => row.metric === metric && row.lower <= truth && truth <= row.upper);
    expect(Math.abs(covered.length / seeds - 0.95), metric).toBeLessThan(3.5 * Math.sqrt((0.95 * 0.05) / seeds));
  }
});

test("an interval does not collapse when every task comes out right", async () => {
  const row = await simulate({ replicates: 10, tasks: { count: 10 }, agents: [{ count: 101, accuracy: 0.9 }] });
  expect(row("accuracy")).toMatchObject({ estimate: 1, se: 0, upper: 1, n: 10 });
  expect(row("accuracy").lower).toBeCloseTo(100 / (100 + 2.262157 ** 2), 5);
});

test("the rounds of a lone replicate have no error, and say why", async () => {
  const { summary } = await run({ replicates: 1, rounds: 2 }, { workers: 1 });
  expect(pick(summary.objects(), "accuracy", { round: 1 })).toMatchObject({
    se: null,
    reason: expect.stringMatching(/replicate/),
  });
});

test("four replicates that tie by chance get at least the interval of their 80 trials", () => {
  const blocks = Array.from({ length: 4 }, () => Float64Array.of(19, 20));
  const [{ se, lower, upper }] = estimateAll([{ metric: "share", ...rate(0, 1) }], blocks);
  // R's prop.test(76, 80, correct = FALSE) gives 0.8784 to 0.9804.
  expect(se).toBe(0);
  expect(lower).toBeLessThan(0.8784);
  expect(upper).toBeCloseTo(0.9804, 4);
});
