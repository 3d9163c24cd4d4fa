// How often the half-life's interval holds the mean-field value, and how often a plateau above half is called reached.
// Usage: node scripts/half-life-coverage.js [SEEDS] [WORLDS, a pattern]
import jStat from "jstat";
import { cellRuns, simulateRuns } from "../dist/study/cells.js";
import { halfLifeOf, withTransmission } from "../dist/study/selectivity.js";
import { Session } from "../dist/study/session.js";

const seeds = Number(process.argv[2] ?? 1000);
const wanted = new RegExp(process.argv[3] ?? "");
const [GAP, THRESHOLD, NOISE] = [1.5, 0.75, 0.5];
const SD = Math.hypot(1, NOISE);
const passes = (mean) => jStat.normal.cdf(mean, THRESHOLD, SD);

const MOVES = {
  mimic: (shift, rate, cost) => shift + Math.min(1, rate / cost) * (GAP - shift),
  climb: (shift, rate, cost) =>
    (shift + (rate * jStat.normal.pdf(shift, THRESHOLD, SD)) / passes(shift)) / (1 + rate * cost),
};

/** The share of J kept by round, when a round has very many claims. */
function meanField({ strategy, rate, cost, rounds }) {
  const shifts = [0];
  while (shifts.length < rounds) shifts.push(MOVES[strategy](shifts.at(-1), rate, cost));
  return shifts.map((shift) => (passes(GAP) - passes(shift)) / (passes(GAP) - passes(0)));
}

/** The `halfLife` row under each seed, without the command's second run and summary, which cost more than it does. */
async function repeat({ strategy, rate, cost, rounds }, replicates, claims) {
  const scenario = {
    rounds,
    replicates,
    tasks: { count: claims / 20 },
    evidence: { readings: 20, reliability: 0.5 },
    features: { cue: { gap: GAP, cost } },
    gates: { review: { weights: { cue: 1 }, noise: NOISE, threshold: THRESHOLD } },
    adaptation: { strategy, rate },
  };
  const rows = [];
  for (let seed = 1; seed <= seeds; seed++) {
    await Session.open(scenario, { seed, workers: 1 }, { command: "half-life" }, async (session) => {
      for await (const cell of simulateRuns(session, cellRuns(session, withTransmission))) rows.push(halfLifeOf(cell));
    });
  }
  return rows;
}

const WORLDS = {
  "steep mimic": { strategy: "mimic", rate: 0.3, cost: 1, rounds: 5 },
  "shallow mimic": { strategy: "mimic", rate: 0.1, cost: 2, rounds: 24 },
  "steep climb": { strategy: "climb", rate: 0.3, cost: 0.2, rounds: 7 },
  "shallow climb": { strategy: "climb", rate: 0.15, cost: 0.65, rounds: 18 },
  plateau: { strategy: "climb", rate: 0.5, cost: 1, rounds: 16 },
};
/** Replicates, and claims in a round of each. */
const SIZES = [
  [10, 200],
  [40, 100],
  [200, 40],
];

const percent = (rows, test) => `${((100 * rows.filter(test).length) / rows.length).toFixed(1)}%`;

console.log(
  "| world | mean field | replicates | reached | uncertain | covers, if reached | covers, all | mean estimate |",
);
for (const [name, world] of Object.entries(WORLDS).filter(([name]) => wanted.test(name))) {
  const kept = meanField(world);
  const below = kept.findIndex((share) => share <= 0.5);
  const truth = below < 0 ? Number.POSITIVE_INFINITY : below - (0.5 - kept[below]) / (kept[below - 1] - kept[below]);
  const covers = ({ lower, upper }) => lower !== null && lower <= truth && truth <= (upper ?? Number.POSITIVE_INFINITY);
  for (const [replicates, claims] of SIZES) {
    const rows = await repeat(world, replicates, claims);
    const reached = rows.filter(({ status }) => status === "reached");
    const shares = ["reached", "uncertain"].map((is) => percent(rows, ({ status }) => status === is));
    const mean = jStat.mean(reached.map(({ estimate }) => estimate));
    const columns =
      below < 0
        ? [`keeps ${kept.at(-1).toFixed(3)}`, replicates, ...shares, "–", percent(rows, covers), "–"]
        : [truth.toFixed(2), replicates, ...shares, percent(reached, covers), percent(rows, covers), mean.toFixed(2)];
    console.log(`| ${[name, ...columns].join(" | ")} |`);
  }
}
