// Sentinel lead in three worlds, over seeded repeats. Usage: node scripts/sentinel-lead.js [SEEDS]
import { halfLife } from "dissensus";
import jStat from "jstat";

const seeds = Number(process.argv[2] ?? 100);

const WORLDS = {
  "fresh library": { count: 4, rotation: 0.5 },
  "truth comes late": { count: 4, rotation: 0.5, lag: 12 },
  "stale library": { count: 4, rotation: 0 },
};

const scenarioOf = (sentinels) => ({
  replicates: 40,
  rounds: 21,
  tasks: { count: 40 },
  agents: [{ count: 5, accuracy: 0.6 }],
  evidence: { readings: 1 },
  features: { surface: { gap: 1.5 } },
  gates: { review: { weights: { surface: 1 }, noise: 0.5, threshold: 0.75 } },
  decision: { protocol: "evidence" },
  adaptation: { strategy: "mimic", rate: 0.3 },
  sentinels,
});

const percent = (values) => `${(100 * jStat.mean(values.map(Number))).toFixed(0)}%`;

console.log("| world | lead | sentinels lead | loss leads | covers | sentinels detect | loss detects | false alarms |");
for (const [name, sentinels] of Object.entries(WORLDS)) {
  const rows = [];
  for (let seed = 1; seed <= seeds; seed++) {
    rows.push(...(await halfLife(scenarioOf(sentinels), { seed, workers: 1 })).toJSON().alarms);
  }
  const all = (metric, alarm = null) => rows.filter((row) => row.metric === metric && row.alarm === alarm);
  const rates = (metric) => ["sentinel", "loss"].map((alarm) => percent(all(metric, alarm).map((row) => row.estimate)));
  const leads = all("lead");
  // The truth here is the mean over all the seeds.
  const lead = jStat.mean(leads.map(({ estimate }) => estimate));
  const columns = [
    name,
    lead.toFixed(1),
    percent(leads.map(({ lower }) => lower > 0)),
    percent(leads.map(({ upper }) => upper < 0)),
    percent(leads.map(({ lower, upper }) => lower <= lead && lead <= upper)),
    ...rates("detectionRate"),
    rates("falseAlarmRate").join(", "),
  ];
  console.log(`| ${columns.join(" | ")} |`);
}
