// How often the solver's 95% interval holds the exact size. Usage: node scripts/solver-coverage.js [SEEDS]
import { power } from "dissensus";

const seeds = Number(process.argv[2] ?? 200);

const coins = (control, treatment, simulations) => ({
  power: {
    control: { "agents.0.accuracy": control },
    treatment: { "agents.0.accuracy": treatment },
    shares: "none",
    simulations,
  },
});

// Each exact size is the smallest whose power, summed over every possible table of counts, reaches 0.8.
const CASES = [
  { name: "0.5 against 0.8", exact: 39, scenario: coins(0.5, 0.8, 1000) },
  { name: "0.6 against 0.7", exact: 356, scenario: coins(0.6, 0.7, 500) },
  { name: "vote-or-single", exact: 480, scenario: "vote-or-single", set: { "power.simulations": 500 } },
];

const rows = [];
for (const { name, exact, scenario, set } of CASES) {
  let covered = 0;
  let total = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const [{ size, lower, upper }] = (await power(scenario, { seed, set, workers: 1 })).required.objects();
    covered += Number(lower <= exact && exact <= (upper ?? Number.POSITIVE_INFINITY));
    total += size;
  }
  rows.push({ name, exact, meanSize: total / seeds, coverage: covered / seeds });
}
console.table(rows);
