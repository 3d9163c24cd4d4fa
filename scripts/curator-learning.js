// Prints the figures of docs/methods/curators.md: each world's last round, with 95% intervals.
import { run } from "dissensus";

const base = { replicates: 40, rounds: 30, tasks: { count: 50, options: 4 }, measures: ["accuracy", "learning"] };
const talking = { ...base, agents: [{ count: 7, accuracy: 0.55 }], correlation: 0.2, discussion: { turns: 2 } };
const reading = { ...base, agents: [{ count: 7, accuracy: 0.4 }], evidence: { readings: 1, reliability: 0.6 } };
const skilled = {
  ...base,
  agents: ["a", "b", "c", "d", "e"].map((name) => ({ name, accuracy: 0.4, overconfidence: 3 })),
  contexts: { languages: { en: 1, zh: 1 } },
  skills: [
    { agent: "a", language: "en", accuracy: 0.9 },
    { agent: "b", language: "zh", accuracy: 0.9 },
  ],
  truth: { share: 0.5, delay: 2 },
  decision: { protocol: "weighted" },
};
const calibration = ["accuracy", "rawCalibrationError", "recalibratedCalibrationError"];
const picks = ["safePicks", "withheldPicks", "rightDissent", "consensus", "accuracy"];
const citations = ["falseCitations", "accuracy", "cost"];
const worlds = [
  ...[[], ["language"]].map((by) => [skilled, { reliability: { rule: "beta", by } }, calibration]),
  ...[{ correctness: 0 }, {}, { agreement: 1 }, { discovery: 1, dissent: 1, abstention: 0.5, correction: 0.5 }].map(
    (rewards) => [talking, { scoring: { rewards } }, picks],
  ),
  ...[{ cite: 0 }, {}, { poison: 0.5 }, { poison: 0.5, verify: 1 }].map((memory) => [reading, { memory }, citations]),
];

for (const [world, setting, metrics] of worlds) {
  const { summary } = (await run({ ...world, ...setting }, { workers: 1 })).toJSON();
  console.log(JSON.stringify(setting));
  for (const { metric, round, agent, estimate, lower, upper } of summary) {
    if (round !== base.rounds - 1 || agent !== null || !metrics.includes(metric)) continue;
    console.log(`  ${metric} ${[estimate, lower, upper].map((value) => value?.toFixed(3)).join(" ")}`);
  }
}
