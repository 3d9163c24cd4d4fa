// What a queue costs its coordinator. Usage: node scripts/queue-load.js URL, with a worker of this build serving URL.
import { run } from "../dist/index.js";

const JOBS = 4000;
// One small job a cell, so that the queue and not the simulation sets the pace.
const scenario = {
  agents: [{ count: 3 }],
  replicates: 2,
  tasks: { count: 2 },
  measures: ["accuracy"],
  sweep: { correlation: Array.from({ length: JOBS }, (_, k) => k / JOBS) },
};

for (const [name, options] of Object.entries({ local: { workers: 1 }, queue: { queue: process.argv[2] ?? "" } })) {
  const before = process.cpuUsage();
  await run(scenario, options);
  const { user, system } = process.cpuUsage(before);
  console.log(`${name}: ${((user + system) / 1000 / JOBS).toFixed(2)} ms of this process's CPU a job`);
}
