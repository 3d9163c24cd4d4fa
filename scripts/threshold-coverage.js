// How often the 95% interval of `threshold` holds the exact crossing. Usage: node scripts/threshold-coverage.js [SEEDS]
import { threshold } from "dissensus";

const seeds = Number(process.argv[2] ?? 400);

const voteOfFive = (p) => p ** 3 * (10 - 15 * p + 6 * p * p);
const jury = { replicates: 40, tasks: { count: 50 }, agents: [{ count: 5, accuracy: 0.6 }] };
const accuracy = { path: "agents.0.accuracy", to: 0.99 };
const forgery = {
  replicates: 20,
  rounds: 51,
  tasks: { count: 10 },
  agents: [{ count: 5 }],
  evidence: { readings: 1 },
  features: { proof: { gap: 1.5 } },
  gates: { review: { weights: { proof: 1 }, threshold: 0.75 } },
  adaptation: { strategy: "mimic", rate: 0.1 },
};

const CASES = {
  vote: [0.7, jury, { ...accuracy, from: 0.5, value: voteOfFive(0.7) }],
  contrast: [
    0.9,
    jury,
    { ...accuracy, from: 0.75, value: voteOfFive(0.9) - 0.9, against: { "decision.protocol": "single" } },
  ],
  // Nine voters are right .733 of the time, ten too, and eleven .753.
  count: [11, jury, { path: "agents.0.count", from: 1, to: 41, value: 0.75 }],
  // J is halved when the forgers have closed half the gap: (1 − 0.1/cost)⁵⁰ = ½.
  halfLife: [
    0.1 / (1 - 0.5 ** (1 / 50)),
    forgery,
    { path: "features.proof.cost", from: 1, to: 20, metric: "halfLife", value: 50 },
  ],
};

const rows = [];
for (const [name, [exact, scenario, search]] of Object.entries(CASES)) {
  const results = [];
  for (let seed = 1; seed <= seeds; seed++) {
    results.push((await threshold(scenario, { ...search, seed, workers: 1 })).toJSON().threshold[0]);
  }
  const found = results.filter(({ status }) => status === "found");
  const mean = (of) => Number((found.reduce((sum, row) => sum + of(row), 0) / found.length).toPrecision(4));
  rows.push({
    name,
    exact,
    found: found.length / seeds,
    covered: mean(({ lower, upper }) => lower <= exact && exact <= upper),
    estimate: mean(({ estimate }) => estimate),
    width: mean(({ lower, upper }) => upper - lower),
    evaluations: mean(({ evaluations }) => evaluations),
  });
}
console.table(rows);
