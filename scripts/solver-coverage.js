// How often the solver's 95% interval holds the exact answer. Usage: node scripts/solver-coverage.js [SEEDS] [CASE]
import { createHash } from "node:crypto";
import { power } from "dissensus";

const seeds = Number(process.argv[2] ?? 200);
const only = process.argv[3] ?? "";

const coins = (control, treatment, settings) => ({
  agents: [{ accuracy: control }],
  power: { treatment: { "agents.0.accuracy": treatment }, shares: "none", simulations: 500, ...settings },
});

/** Twenty draws from five equally likely accuracies, so that the exact assurance is a mean of five exact powers. */
function refits(seed) {
  const bytes = createHash("sha512").update(`${seed}`).digest();
  const accuracy = (k) => [0.4, 0.45, 0.5, 0.55, 0.6][bytes.readUInt16BE(2 * k) % 5];
  return { draws: Array.from({ length: 20 }, (_, k) => ({ "agents.0.accuracy": accuracy(k) })) };
}

const size = ({ required: [{ size, lower, upper }] }) => [size, lower, upper];
const assured = ({ required: [row] }) => [row.assuredSize, row.assuredLower, row.assuredUpper];
const solved = ({ solved: [{ value, lower, upper }] }) => [value, lower, upper];

// Each exact answer is the smallest whose power, summed over every possible table of counts, reaches 0.8.
const CASES = [
  { name: "0.5 against 0.8", exact: 39, read: size, scenario: () => coins(0.5, 0.8, { simulations: 1000 }) },
  { name: "0.6 against 0.7", exact: 356, read: size, scenario: () => coins(0.6, 0.7) },
  { name: "vote-or-single", exact: 480, read: size, scenario: () => "vote-or-single", replicates: 500 },
  {
    name: "agents",
    exact: 25,
    read: solved,
    scenario: () =>
      coins(0.6, 0.6, { solveFor: { path: "power.treatment.agents.0.count", from: 1, to: 99, size: 50 } }),
  },
  {
    name: "smallest effect",
    exact: 0.76591,
    read: solved,
    scenario: () =>
      coins(0.5, 0.5, { solveFor: { path: "power.treatment.agents.0.accuracy", from: 0.5, to: 0.99, size: 50 } }),
  },
  {
    name: "assurance",
    exact: 43,
    read: assured,
    scenario: (seed) => ({ ...coins(0.5, 0.8, { simulations: 2000 }), calibration: refits(seed) }),
  },
];

for (const { name, exact, read, scenario, replicates } of CASES.filter(({ name }) => name.includes(only))) {
  let covered = 0;
  let total = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const [found, lower, upper] = read((await power(scenario(seed), { seed, replicates, workers: 1 })).toJSON());
    covered += Number(lower <= exact && exact <= (upper ?? Number.POSITIVE_INFINITY));
    total += found ?? Number.NaN;
  }
  console.log(`${name}: exact ${exact}, mean ${(total / seeds).toPrecision(4)}, coverage ${covered / seeds}`);
}
