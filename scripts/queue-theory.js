// Holds the humans' queue against queueing theory. Run `npx tsc` first.
import { run } from "dissensus";

function erlangWait(humans, load, delay) {
  let blocked = 1;
  for (let k = 1; k <= humans; k++) blocked = (load * blocked) / (k + load * blocked);
  const waits = blocked / (1 - (load / humans) * (1 - blocked));
  return (waits * delay) / (humans - load);
}

for (const [name, humans, delay, service] of [
  ["M/M/1", 1, 0.8, "exponential"],
  ["M/M/3", 3, 2.4, "exponential"],
  ["M/D/1", 1, 0.8, "fixed"],
]) {
  const escalation = { humans, delay, service, triggers: { risk: 0 } };
  const scenario = { replicates: 50, rounds: 2, tasks: { count: 4000 }, agents: [{}], measures: ["disputes"] };
  const { summary } = (await run({ ...scenario, escalation }, { workers: 1 })).toJSON();
  const { estimate, se } = summary.find(({ metric, round }) => metric === "waitingTime" && round === 1);
  const theory = erlangWait(humans, delay, delay) / (service === "fixed" ? 2 : 1);
  console.log(`${name}: ${estimate.toFixed(3)} ± ${se.toFixed(3)}, theory ${theory.toFixed(3)}`);
}
