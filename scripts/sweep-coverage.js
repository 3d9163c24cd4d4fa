// Measures how often the intervals of docs/methods/intervals.md cover the exact value.
// Usage: node scripts/sweep-coverage.js [seeds] [part of a case's name]
import { run } from "dissensus";

const seeds = Number(process.argv[2] ?? 1000);
const covers = ({ lower, upper }, exact) => lower <= exact && exact <= upper;
const accuracyOf = (rows) => rows.find(({ metric }) => metric === "accuracy");

async function measure(name, count, scenarioOf, judge) {
  if (!name.includes(process.argv[3] ?? "")) return;
  let [covered, judged, replicates] = [0, 0, 0];
  for (let seed = 1; seed <= count; seed++) {
    const scenario = { seed, tasks: { count: 10 }, measures: ["accuracy"], ...scenarioOf(seed) };
    const result = (await run(scenario, { workers: 1 })).toJSON();
    for (const hit of judge(result)) [covered, judged] = [covered + hit, judged + 1];
    replicates += result.summary[0].n / count;
  }
  console.log(`${name}: ${(covered / judged).toFixed(3)} of ${judged}, at ${Math.round(replicates)} replicates`);
}

for (const [accuracy, replicates, target] of [
  [0.7, 20, { se: 0.026 }],
  [0.7, 20, { se: 0.01 }],
  [0.7, 100, { halfWidth: 0.015 }],
  [0.99, 20, { se: 0.004 }],
  [0.99, 20, { halfWidth: 0.008 }],
]) {
  await measure(
    `accuracy ${accuracy}, batches of ${replicates}, ${JSON.stringify(target)}`,
    seeds,
    () => ({ agents: [{ accuracy }], replicates, precision: target }),
    ({ summary }) => [covers(accuracyOf(summary), accuracy)],
  );
}

const panels = { sweep: { "agents.0.count": [1, 3] }, contrast: { against: { "agents.0.count": 1 } } };
for (const more of [{ replicates: 100 }, { replicates: 20, precision: { se: 0.018, of: "contrasts" } }]) {
  await measure(
    `three agents minus one, ${JSON.stringify(more)}`,
    seeds,
    () => ({ ...panels, ...more }),
    ({ contrasts }) => [covers(accuracyOf(contrasts), 0.784 - 0.7)],
  );
}

// A lone agent is right with chance accuracy × (1 − abstain).
const over = { "agents.0.accuracy": { from: 0.55, to: 0.95 }, "agents.0.abstain": { from: 0, to: 0.6 } };
const [first, second] = [0.4 ** 2 / 12, 0.6 ** 2 / 12];
const [own, other, both] = [first * 0.7 ** 2, second * 0.75 ** 2, first * second];
const exact = [own, own + both, other, other + both].map((part) => part / (own + other + both));
for (const count of [10, 200]) {
  await measure(
    `sensitivity indices, 64 points, ${count} tasks`,
    seeds / 10,
    (seed) => ({
      replicates: 10,
      tasks: { count },
      sweep: { sensitivity: { points: 64, seed, metric: "memberAccuracy", over } },
    }),
    ({ sensitivity }) => sensitivity.map((row, k) => covers(row, exact[k])),
  );
}
