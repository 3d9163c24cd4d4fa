// How often audit's 95% intervals hold the value of a very long log. Usage: node scripts/audit-coverage.js [logs]
import { mix, streamBits, unitInterval } from "../dist/kernel/hash.js";
import { normalQuantile } from "../dist/stats/normal.js";
import { auditAnswers } from "../dist/study/audit/answers.js";

const logs = Number(process.argv[2] ?? 400);

/** Four options and two turns. Items are sorted by domain, and the second domain is much harder. */
function logOf(seed, { items, agents, asked }) {
  let drawn = 0;
  const uniform = () => unitInterval(streamBits(mix(seed), mix(seed + 1e6), drawn++));
  const normal = () => normalQuantile(uniform());
  const below = (count) => Math.floor(uniform() * count);
  const names = (count) => Array.from({ length: count }, (_, k) => `${seed}-${k}`);
  const domain = Int32Array.from({ length: items }, () => below(2)).sort();
  const difficulty = Float64Array.from(domain, normal);
  const rows = [];
  for (let item = 0; item < items; item++) {
    const panel = new Set();
    while (panel.size < asked) panel.add(below(agents));
    const seats = [...panel].sort((a, b) => a - b);
    const [ease, lure] = [0.6 * normal() - 0.5 * difficulty[item] - domain[item], 1 + below(3)];
    const wrong = () => (uniform() < 0.4 ? lure : 1 + below(3));
    const first = seats.map((agent) => (0.5 + agent / agents + ease + normal() > 0 ? 0 : wrong()));
    const last = first.map((own) => (uniform() < 0.5 ? first[below(asked)] : own));
    for (const [turn, answers] of [first, last].entries()) {
      for (const [seat, agent] of seats.entries()) rows.push([agent, turn, answers[seat], 0.5 + uniform() / 2]);
    }
  }
  const [agent, turn, answer] = [0, 1, 2].map((column) => Int32Array.from(rows, (row) => row[column]));
  return {
    ...{ items: names(items), agents: names(agents), labels: names(4), domains: names(2), domain, difficulty },
    ...{ truth: new Int32Array(items), firstRow: Int32Array.from({ length: items + 1 }, (_, k) => 2 * asked * k) },
    ...{ agent, turn, answer, confidence: Float64Array.from(rows, (row) => row[3]) },
  };
}

const pooled = (log) => auditAnswers(log).summary.filter(({ agent, estimate }) => agent === null && estimate !== null);
const table = {};
for (const [name, design] of Object.entries({
  "100 × 5": { items: 100, agents: 5, asked: 5 },
  "500 × 5": { items: 500, agents: 5, asked: 5 },
  "500 × 5 of 12": { items: 500, agents: 12, asked: 5 },
  "500 × 5 of 40": { items: 500, agents: 40, asked: 5 },
})) {
  const truth = new Map(pooled(logOf(0, { ...design, items: 1e5 })).map((row) => [row.metric, row.estimate]));
  const covered = new Map();
  for (let seed = 1; seed <= logs; seed++) {
    for (const { metric, lower, upper } of pooled(logOf(seed, design))) {
      const holds = lower !== null && lower <= truth.get(metric) && truth.get(metric) <= upper;
      covered.set(metric, (covered.get(metric) ?? 0) + holds);
    }
  }
  for (const [metric, count] of covered) table[metric] = { ...table[metric], [name]: +(count / logs).toFixed(3) };
}
console.table(table);
