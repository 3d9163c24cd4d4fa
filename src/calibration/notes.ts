import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { listed } from "../analysis/logs/place.js";
import type { PanelFit } from "./fit.js";
import { misses } from "./match-moments.js";
import type { FittedMember } from "./members.js";
import type { Workloads } from "./workloads.js";

export function* panelNotes(
  log: AnswerLog,
  polls: readonly Poll[],
  members: readonly FittedMember[],
  workloads: Workloads | undefined,
): Generator<string> {
  const kept = new Set(members.map(({ agent }) => agent));
  const silent = log.agents.filter((_, agent) => !kept.has(agent));
  if (silent.length > 0) yield `Left out for giving no answer: ${listed(silent)}.`;
  const perItem = members.reduce((sum, { asked }) => sum + asked, 0) / polls.length;
  if (perItem === members.length) return;
  const asked = `An item was put to ${Number(perItem.toFixed(2))} of the ${members.length} agents on average`;
  yield workloads
    ? `${asked}, and so is a task, at their own workloads. Agents were scored on different items.`
    : `${asked}, and the scenario puts every task to all.`;
}

export function* momentNotes({
  options,
  observed: moments,
  fitted,
  correctnessOnly,
}: Pick<PanelFit, "options" | "observed" | "fitted" | "correctnessOnly">): Generator<string> {
  const pinned = "difficultySd is set to 0, and correlation carries all the shared error.";
  if (correctnessOnly)
    yield `The log says only who was right, so there is no sameWrong: ${pinned} Tasks have ${options} options; pass --options for another number.`;
  else if (options === 2) yield `With two options, correlation and difficulty spread are confounded: ${pinned}`;
  else if (moments.sameWrong === null)
    yield `No two agents gave a wrong answer to the same item, so there is no sameWrong: ${pinned}`;
  for (const metric of ["errorCorrelation", "sameWrong"] as const) {
    const [observed, reached] = [moments[metric], fitted[metric]];
    if (observed === null || !misses(observed, reached)) continue;
    yield `The log's ${metric}, ${observed.toFixed(3)}, is out of this model's reach: the fit stops at ${reached.toFixed(3)}.`;
  }
}
