// Simulates pilots, exports and calibrates them, and prints each parameter's bias and how often its 95% interval holds it.
// Usage: node scripts/calibration-recovery.js [REPEATS] [WORLD]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { calibrate, exportLogs } from "dissensus";

const named = (agents) => agents.map((agent, k) => ({ name: `m${k}`, abstain: 0.05 * (1 + (k % 2)), ...agent }));

const CHOICE = { rule: "choice", stay: 1.5, share: 3, present: 2, truth: 0.5 };

export const WORLDS = {
  debate: {
    tasks: { count: 500, options: 4, difficultySd: 0.5 },
    agents: named([
      { accuracy: 0.75, conformity: 0.5, overconfidence: 1 },
      { accuracy: 0.7, conformity: 1, overconfidence: 2 },
      { accuracy: 0.65, conformity: 2, overconfidence: 0.6 },
      { accuracy: 0.55, conformity: 1, overconfidence: 1.5 },
    ]),
    correlation: 0.4,
    discussion: { turns: 2 },
  },
  choosing: {
    tasks: { count: 300, options: 4, difficultySd: 0.5 },
    agents: named([0.7, 0.65, 0.6].map((accuracy) => ({ accuracy, update: CHOICE }))),
    correlation: 0.4,
    discussion: { turns: 2 },
  },
  structured: {
    tasks: { count: 1500, options: 5, difficultySd: 0.5, correlationSd: 1, domains: { law: 1, maths: 1 } },
    agents: named(
      [0.65, 0.62, 0.59, 0.56, 0.53, 0.5, 0.47, 0.44, 0.41, 0.38].map((law, k) => ({
        family: k % 2 ? "x" : "y",
        accuracy: { law, maths: law + (k % 4 < 2 ? 0.2 : 0.1) },
      })),
    ),
    correlation: { within: 0.6, between: 0.3 },
  },
};

/** A few minutes of CPU in all. */
const REPEATS = { debate: 40, choosing: 40, structured: 25 };

/** What a row of `parameters` is called in the table, and its true value; nothing if it is no parameter of the world. */
function truthOf({ path, part }, world, fitted) {
  const [head, second, key] = path.split(".");
  if (head === "correlation") {
    return part
      ? [`correlation ${part}`, world.correlation[part] ?? world.correlation]
      : [path, world.correlation.within ?? world.correlation];
  }
  if (head === "tasks") return second.endsWith("Sd") ? [second, world.tasks[second] ?? 0] : [];
  if (head !== "agents") return [];
  const agent = { overconfidence: 1, ...world.agents.find(({ name }) => name === fitted.agents[second].name) };
  // All agents share the weights of `choice`.
  if (key === "update") return second === "0" ? [`choice ${part}`, agent.update[part]] : [];
  if (typeof agent[key] === "number") return [key, agent[key]];
  return part ? ["accuracy by domain", agent[key][part]] : [];
}

/** One row for each kind of parameter, pooled over agents and domains. */
export async function recovery(world, repeats, draws) {
  const kinds = new Map();
  for (let seed = 1; seed <= repeats; seed++) {
    const out = mkdtempSync(join(tmpdir(), "recovery-"));
    try {
      const { logs } = await exportLogs({ ...world, seed, replicates: 1 }, { out, workers: 1 });
      const design = world.agents[0].conformity
        ? { agents: [{ update: "additive" }], discussion: world.discussion }
        : undefined;
      const { parameters, scenario } = (await calibrate(logs[0].file, { draws, design, workers: 1 })).toJSON();
      for (const row of parameters) {
        const [kind, truth] = truthOf(row, world, scenario);
        if (kind) kinds.set(kind, [...(kinds.get(kind) ?? []), { ...row, truth, seed }]);
      }
    } finally {
      rmSync(out, { recursive: true });
    }
  }
  return [...kinds].map(([parameter, rows]) => {
    const mean = (list, of) => list.reduce((sum, row) => sum + of(row), 0) / list.length;
    const error = ({ estimate, truth }) => estimate - truth;
    const bias = mean(rows, error);
    // The agents of one pilot share its items, so pilots are the independent units.
    const pilots = [...new Set(rows.map(({ seed }) => seed))].map((own) => rows.filter(({ seed }) => seed === own));
    return {
      parameter,
      truth: mean(rows, ({ truth }) => truth),
      bias,
      biasSe: Math.sqrt(mean(pilots, (own) => (mean(own, error) - bias) ** 2) / (pilots.length - 1)),
      rmse: Math.sqrt(mean(rows, (row) => error(row) ** 2)),
      se: Math.sqrt(mean(rows, ({ se }) => se ** 2)),
      coverage: mean(rows, ({ lower, upper, truth }) => Number(lower !== null && lower <= truth && truth <= upper)),
      intervals: rows.length,
    };
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [repeats, only] = process.argv.slice(2);
  for (const name of only ? [only] : Object.keys(WORLDS)) {
    const rows = await recovery(WORLDS[name], Number(repeats ?? REPEATS[name]));
    const short = ([key, value]) => [key, typeof value === "number" ? Number(value.toFixed(3)) : value];
    console.log(name);
    console.table(rows.map((row) => Object.fromEntries(Object.entries(row).map(short))));
  }
}
