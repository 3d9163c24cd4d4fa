// False-positive rates of the regression tests at α = 0.05, for docs/methods/analysis.md. Usage: node scripts/analysis-error-rates.js
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyze, power } from "dissensus";
import seedrandom from "seedrandom";

const simulations = 2000;

async function report(label, scenario, plan) {
  const { curve } = (await power({ ...scenario, power: { ...plan, simulations } })).toJSON();
  const rates = curve.map(({ size, power: rate, failed }) => `${size} tasks: ${rate.toFixed(3)} (${failed} failed)`);
  console.log(`${plan.test}, ${label}: ${rates.join(", ")}`);
}

// The feature has no gap, so J is 0 on average whatever the spreads.
for (const [library, taskEffect, pairEffect] of [
  [100, 0, 0],
  [100, 1, 0],
  [100, 1, 1],
  [10, 1, 1],
]) {
  const scenario = {
    agents: [{ count: 4 }],
    features: { style: { gap: 0 } },
    gates: { review: { weights: { style: 1 }, noise: 0.5 } },
    twins: {
      count: 4,
      library,
      matching: 0,
      taskSd: { level: 0.5, effect: taskEffect },
      pairSd: { level: 0.5, effect: pairEffect },
    },
  };
  const label = `library ${library}, effect spreads ${taskEffect} by task and ${pairEffect} by pair`;
  await report(label, scenario, { test: "twins-robust", sizes: [10, 40, 400] });
  await report(label, scenario, { test: "twins-mixed", sizes: [40] });
}

// Two equally accurate agents on the same tasks.
for (const correlation of [0.3, 0.95]) {
  for (const test of ["logistic", "logistic-robust", "cluster-robust", "mixed"]) {
    const scenario = { agents: [{ accuracy: 0.7 }], correlation };
    const plan = { test, treatment: { "agents.0.name": "other" }, sizes: [50, 400] };
    await report(`correlation ${correlation}`, scenario, plan);
  }
}

// A table of 16 tasks by 12 claims, in which half the tasks are treated, to no effect.
const uniform = seedrandom.alea("tables");
const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
const file = join(folder, "table.csv");
const plans = [["task"], ["task", "claim"]].flatMap((cluster) => [{ cluster }, { cluster, bootstrap: 400 }]);
const tables = 500;
const rejected = plans.map(() => 0);
for (let table = 0; table < tables; table++) {
  const [tasks, claims] = [16, 12].map((length) => Array.from({ length }, () => 0.5 * normal()));
  const lines = tasks.flatMap((a, task) => claims.map((b, k) => `${+(a + b + normal() > 0)},${task % 2},${task},${k}`));
  writeFileSync(file, ["y,x,task,claim", ...lines].join("\n"));
  for (const [k, plan] of plans.entries()) {
    const { p } = (await analyze(file, { outcome: "y", fixed: ["x"], ...plan })).toJSON().fixed[1];
    rejected[k] += Number(p !== null && p <= 0.05);
  }
}
rmSync(folder, { recursive: true });
for (const [k, plan] of plans.entries()) console.log(`${JSON.stringify(plan)}: ${(rejected[k] / tables).toFixed(3)}`);
