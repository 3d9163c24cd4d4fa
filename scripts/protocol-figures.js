// The figures of docs/methods/protocols.md. Run it after `npm run build`.
import { run } from "dissensus";

const agents = [0.85, 0.75, 0.6, 0.55, 0.3].map((accuracy, k) => ({ name: `m${k}`, accuracy }));
const base = { seed: 1, replicates: 40, agents, correlation: 0, measures: ["accuracy", "protocols"] };

async function show(title, scenario, metric = "accuracy") {
  const { summary } = (await run({ ...base, tasks: { count: 1000 }, ...scenario }, { workers: 1 })).toJSON();
  const last = scenario.rounds ? scenario.rounds - 1 : null;
  for (const row of summary.filter((row) => row.metric === metric && row.round === last)) {
    console.log(title, row.site ?? "", row.estimate.toFixed(3), "±", row.se.toFixed(3));
  }
}

await show("majority", {});
for (const rule of ["beta", "smoothing"]) {
  await show(`weighted, ${rule}`, { rounds: 3, reliability: { rule }, decision: { protocol: "weighted" } });
}
const site = (shares) => ({ agents: ["near"], protocol: "evidence", shares });
const hub = ["near", "far"].map((name) => ({ name, count: 3, accuracy: 0.6 }));
const sites = { sharing: site(true), alone: site(false) };
await show("site", { agents: hub, evidence: { readings: 1 }, sites }, "siteAccuracy");
