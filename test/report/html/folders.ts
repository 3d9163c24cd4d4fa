import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { calibrate, check, choose, exportLogs, halfLife, power, run } from "dissensus";
import { parseHTML } from "linkedom";

export const HOSTILE = `</title></text></pre><img src="x" onerror="document.title='run'"><script>document.title='run'</script>&amp;]]>'/../`;
export const JURY = { replicates: 8, tasks: { count: 25 }, agents: [{ count: 3 }], measures: ["accuracy"] };
export const GATED = {
  ...JURY,
  evidence: { readings: 1 },
  features: { style: { gap: 1.5, cost: 1 } },
  gates: { review: { weights: { style: 1 }, threshold: 0.75 } },
};
export const ATTACKED = { ...GATED, rounds: 8, adaptation: { strategy: "mimic", rate: 0.5 } };
export const SIZED = {
  agents: [{ count: 9 }],
  power: { control: { "decision.protocol": "single" }, treatment: {}, simulations: 100, sizes: [10, 40, 160] },
};

export const into = (out) => ({ workers: 1, out });

export const pageOf = (written) => parseHTML(readFileSync(written.page, "utf8")).document;

/** Puts known rows in the place of a folder's own, and takes off the seal that would show the edit. */
export function rewrite(folder, change) {
  const file = join(folder, "result.json");
  const result = JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(file, JSON.stringify({ ...result, ...change(result) }));
  const { seal: _, ...manifest } = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
}

/** A log of three agents, whose file and first agent have hostile names. */
export async function hostileLog(folder) {
  const scenario = { replicates: 1, tasks: { count: 60 }, agents: [{ count: 3 }], correlation: 0.3 };
  await exportLogs(scenario, { out: join(folder, "logs") });
  const log = join(folder, "it's a $log <b>.csv");
  const text = readFileSync(join(folder, "logs", "answers.csv"), "utf8");
  writeFileSync(log, text.replaceAll("agent-1,", `"${HOSTILE.replaceAll('"', '""')}",`));
  return log;
}

/** Result folders that hold every kind of chart between them, with hostile and overlong names. */
export async function hostileFolders(root) {
  const at = (name) => join(root, name);
  const named = { name: HOSTILE, description: `${HOSTILE} ${"W".repeat(200)}\u0000\uffff` };
  const sweep = {
    "agents.0.name": ["<img src=x onerror=alert(1)>&]]>", "__proto__", "W".repeat(40)],
    correlation: [0, 0.4, 0.8],
  };
  await run({ ...JURY, ...named, sweep }, into(at("grid")));
  await run({ ...GATED, ...named, measures: ["transmission", "fidelity"] }, into(at("stages")));
  await halfLife({ ...ATTACKED, ...named }, into(at("half-life")));
  await power({ ...SIZED, ...named }, into(at("power")));
  await check("death/01-mathematical-survived", { ...into(at("check")), set: { name: HOSTILE } });
  const log = await hostileLog(root);
  await choose(log, { out: at("choose") });
  await calibrate(log, { workers: 1, draws: 0, results: at("calibrate") });
  return ["grid", "stages", "half-life", "power", "check", "calibrate", "choose"].map(at);
}
