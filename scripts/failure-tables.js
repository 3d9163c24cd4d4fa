// Rebuilds results/failures.md and results/maturity-ladder.md. Usage: node scripts/failure-tables.js [STUDIES]

import { readFileSync, writeFileSync } from "node:fs";
import { diagnose, run } from "dissensus";
import { parse } from "yaml";
import { fixed } from "../dist/report/format.js";
import { wilson } from "../dist/stats/interval.js";
import { average } from "../dist/stats/sums.js";
import { span, table } from "./markdown.js";

const studies = Number(process.argv[2] ?? 100);
const REMEDIES = {
  "false-consensus": "each finds its own sources",
  "authority-capture": "answers are anonymous",
  "dissent-collapse": "a change of answer needs new evidence",
  "fake-roles": "each checking role has its own model",
  "empty-debate": "repeats become pointers",
  "runaway-cost": "a budget for one turn",
  "circular-judge": "the judge reads the task",
  "poisoned-memory": "half of the entries are verified",
  "strategic-agreement": "discovery, dissent, abstention and correction also score",
  "version-drift": "old outcomes are forgotten",
};
const LEVELS = [
  "M0 one curator",
  "M1 repeated sampling",
  "M2 roles",
  "M3 independent review",
  "M4 reliability by context",
  "M5 sites, reversible decisions",
  "M6 experts and communities",
];

const file = (path) => new URL(`../${path}`, import.meta.url);
const load = (name) => parse(readFileSync(file(`scenarios/${name}.yaml`), "utf8"), { merge: true });
const write = (path, ...parts) => writeFileSync(file(path), `${parts.join("\n\n")}\n`);
const reading = ({ lower, upper }) => (lower > 0 ? "better" : upper < 0 ? "worse" : "no clear change");

async function failureRow([name, remedy]) {
  const study = async (set) =>
    (await diagnose(`failures/${name}`, { studies, detectors: [name], workers: 1, set })).toJSON();
  const full = await study({});
  const small = await study({ "tasks.count": load(`failures/${name}`).tasks.count / 5, "arms.remedy": null });
  const fired = ({ diagnoses }, arm) => diagnoses.find((row) => row.arm === arm).rates.detected;
  const rate = (arm) => span({ estimate: fired(full, arm), ...wilson(fired(full, arm), studies) }, 2);
  const short = ["system", "healthy"].map((arm) => fixed(fired(small, arm), 2)).join(", ");
  const change = (metric) => full.remedies.find((row) => row.arm === "remedy" && row.metric === metric);
  const [accuracy, cost] = [change("accuracy"), change("cost")];
  const effect = [span(accuracy, 3), reading(accuracy), span(cost, 2), fixed(fired(full, "remedy"), 2)];
  return [name, rate("system"), rate("healthy"), short, remedy, ...effect];
}

const failures = [];
for (const entry of Object.entries(REMEDIES)) failures.push(await failureRow(entry));
write(
  "results/failures.md",
  "# The ten failure modes",
  `Built by \`node scripts/failure-tables.js\`, from ${studies} studies of each scenario under \`scenarios/failures/\`. A rate is the
share of studies in which the mode's own detector fired, with a 95% Wilson interval. A change is the remedy minus the
failing scenario on the same tasks, over all rounds and studies, with a 95% interval. The last column is the detector's
rate under the remedy. A healthy scenario is healthy for its own mode; another mode's detector may rightly fire on it.
[The failure modes](../docs/methods/failures.md) has the detectors and the scenarios.`,
  table(
    [
      "failure",
      "hit rate",
      "false alarms",
      "both, on a fifth of the tasks",
      "remedy",
      "change in accuracy",
      "accuracy is",
      "change in cost",
      "still fires",
    ],
    failures,
  ),
);

const ladder = load("maturity-ladder");
const last = (rows, metric) =>
  rows.filter((row) => row.metric === metric && row.round === ladder.rounds - 1 && !row.agent);

/** A level minus the one below. Cells share their draws, so these two are the same as in the whole ladder. */
async function step(level) {
  const lists = Object.entries(ladder.sweep.paired).map(([path, values]) => [path, values.slice(level - 1, level + 1)]);
  // A path that the two levels share is set and not swept, or it could be refused as idle.
  const differs = ([, [below, own]]) => JSON.stringify(below) !== JSON.stringify(own);
  const scenario = structuredClone({ ...ladder, sweep: { paired: Object.fromEntries(lists.filter(differs)) } });
  for (const [path, [value]] of lists.filter((list) => !differs(list) && list[1][0] !== null)) {
    const [section, key] = path.split(".");
    scenario[section] = key ? { ...scenario[section], [key]: value } : value;
  }
  scenario.contrast = { against: Object.fromEntries(lists.filter(differs).map(([path, [below]]) => [path, below])) };
  return last((await run(scenario, { workers: 1 })).toJSON().contrasts, "accuracy")[0];
}

const { summary, contrasts } = (await run("maturity-ladder", { workers: 1 })).toJSON();
const [accuracy, cost, overFirst] = [last(summary, "accuracy"), last(summary, "cost"), last(contrasts, "accuracy")];
const levels = [];
for (const [level, name] of LEVELS.entries()) {
  const spent = summary.filter((row) => row.metric === "cost" && row.cell === cost[level].cell);
  const overRounds = average(spent.map((row) => row.estimate));
  const own = [name, span(cost[level], 2), overRounds.toFixed(2), span(accuracy[level], 3)];
  if (level === 0) levels.push([...own, "", "", ""]);
  else {
    const gain = level === 1 ? overFirst[0] : await step(level);
    levels.push([...own, span(overFirst[level - 1], 3), span(gain, 3), reading(gain)]);
  }
}
write(
  "results/maturity-ladder.md",
  "# The maturity ladder",
  `Built by \`node scripts/failure-tables.js\` from \`scenarios/maturity-ladder.yaml\`: the last of ${ladder.rounds} rounds, over
${ladder.replicates} replicates of ${ladder.tasks.count} tasks. Differences are paired on the same tasks. Intervals are 95% each.
[The failure modes](../docs/methods/failures.md#the-maturity-ladder) says how each level spends its 12 a task.
This is one scenario, and [the maps](maps.md) show which steps change sign in others.`,
  table(
    ["level", "measured cost", "over all rounds", "accuracy", "minus M0", "minus the level below", "the step is"],
    levels,
  ),
);
