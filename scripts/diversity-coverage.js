// The bias of residualDiversity on few tasks, and how often its 95% interval holds the true value.
// Usage: node scripts/diversity-coverage.js [SEEDS]
import { run } from "dissensus";

const seeds = Number(process.argv[2] ?? 1000);

const CASES = [
  ...[0, 0.4, 0.8].map((correlation) => ({ correlation })),
  ...[0, 0.4, 0.8].map((correlation) => ({ correlation, difficultySd: 1 })),
  { difficultySd: 3 },
  { accuracy: 0.9 },
  { accuracy: 0.9, correlation: 0.4 },
  { tasks: 22 },
  { tasks: 22, correlation: 0.4 },
  { agents: 6, correlation: 0.4 },
  ...[0, 0.4, 0.8].map((correlation) => ({ correlation, tasks: 500 })),
];

async function diversity({ agents, accuracy, correlation, difficultySd, tasks }, seed) {
  const scenario = {
    seed,
    replicates: 1,
    tasks: { count: tasks, difficultySd },
    agents: [{ count: agents, accuracy }],
    correlation,
    measures: ["errors"],
  };
  const { summary } = (await run(scenario, { workers: 1 })).toJSON();
  return ["residualDiversity", "residualDiversityPlugIn"].map((name) => summary.find(({ metric }) => metric === name));
}

const rows = [];
for (const given of CASES) {
  const design = { agents: 20, accuracy: 0.7, tasks: 50, correlation: 0, difficultySd: 0, ...given };
  // Independent agents have 1. Elsewhere a million tasks stand in for the true value.
  const truth = design.correlation === 0 ? 1 : (await diversity({ ...design, tasks: 1e6 }, 0))[0].estimate;
  const results = [];
  for (let seed = 1; seed <= seeds; seed++) results.push(await diversity(design, seed));
  const defined = results.filter(([{ estimate }]) => estimate !== null);
  const mean = (of) => Number((defined.reduce((sum, result) => sum + of(result), 0) / defined.length).toFixed(3));
  rows.push({
    ...design,
    truth: Number(truth.toFixed(3)),
    plugIn: mean(([, plugIn]) => plugIn.estimate),
    corrected: mean(([{ estimate }]) => estimate),
    coverage: mean(([{ lower, upper }]) => Number(lower <= truth && truth <= upper)),
    width: mean(([{ lower, upper }]) => upper - lower),
    defined: defined.length / seeds,
  });
}
console.table(rows);
