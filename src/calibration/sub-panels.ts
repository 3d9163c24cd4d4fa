import type { Poll } from "../analysis/logs/answer-log.js";
import { lazily } from "../kernel/remembered.js";
import { uniformStream } from "../kernel/stream.js";
import { NO_ANSWER } from "../records/task-record.js";
import type { Row } from "../session/tables.js";
import { RunningMean } from "../stats/running-mean.js";
import type { PanelFit } from "./fit.js";
import type { FittedMember } from "./members.js";
import { replica, tasksFor, thinned } from "./simulate.js";

const SIZES = [3, 5, 7, 11, 15];
/** The normal draws that the simulated votes may take. */
const WORK = 2e7;
/** The independent vote is drawn until its standard error is this small, and often enough for that error to be trusted. */
const [INDEPENDENT_SE, FEWEST_DRAWS] = [0.001, 5000];

/** The plurality's accuracy, averaged over the sub-panels of one size. Nothing was fitted to it. */
export interface SubPanelRow extends Row {
  size: number;
  /** The items that were put to so many agents. */
  items: number;
  observed: number;
  observedSe: number | null;
  simulated: number;
  simulatedSe: number | null;
  /** With the same accuracies and independent errors. */
  independent: number;
}

/** Binomial coefficients, from Pascal's triangle. */
const choices: (total: number) => (chosen: number) => number = lazily((total) =>
  lazily((chosen) =>
    chosen === 0 ? 1 : chosen > total ? 0 : choices(total - 1)(chosen - 1) + choices(total - 1)(chosen),
  ),
);

/**
 * For each of `sizes`, the chance that the plurality of a random sub-panel is right, with ties split evenly. The whole
 * panel has `right` votes for the truth, `wrong` votes for each other label, and `blank` abstentions.
 */
export function subPanelCredits(
  right: number,
  wrong: readonly number[],
  blank: number,
  sizes: readonly number[],
): number[] {
  const most = Math.max(...sizes);
  const wins = sizes.map(() => 0);
  for (let lead = 1; lead <= Math.min(right, most); lead++) {
    // The truth has `lead` votes. This counts the ways to choose the other votes so that no label has more, in a table
    // by the number of labels that tie with the truth and by the number of votes chosen.
    const width = most - lead + 1;
    let ways = new Float64Array(width * (Math.floor((width - 1) / lead) + 1));
    for (let chosen = 0; chosen < width; chosen++) ways[chosen] = choices(blank)(chosen);
    for (const votes of wrong) {
      const next = new Float64Array(ways.length);
      for (let at = 0; at < ways.length; at++) {
        if (ways[at] === 0) continue;
        for (let taken = Math.min(votes, lead, width - 1 - (at % width)); taken >= 0; taken--)
          next[at + taken + (taken === lead ? width : 0)] += ways[at] * choices(votes)(taken);
      }
      ways = next;
    }
    sizes.forEach((size, k) => {
      for (let at = size - lead, tied = 1; at >= 0 && at < ways.length; at += width, tied++)
        wins[k] += (choices(right)(lead) * ways[at]) / tied;
    });
  }
  const total = wrong.reduce((sum, votes) => sum + votes, right + blank);
  return sizes.map((size, k) => wins[k] / choices(total)(size));
}

/** Real and simulated votes of sub-panels, each drawn from the agents that an item was put to. */
export function subPanels(all: readonly Poll[], fit: PanelFit): SubPanelRow[] {
  const polls = thinned(all, fit).filter(({ agents }) => agents.length >= SIZES[0]);
  if (polls.length === 0) return [];
  const known = new Map<string, number[]>();
  function creditsOf(answers: Int32Array, truth: number): number[] {
    const labels: number[] = [];
    const wrong: number[] = [];
    let [right, blank] = [0, 0];
    for (const answer of answers) {
      if (answer === truth) right++;
      else if (answer === NO_ANSWER) blank++;
      else {
        const label = fit.correctnessOnly ? 0 : answer;
        if (!labels.includes(label)) wrong[labels.push(label) - 1] = 0;
        wrong[labels.indexOf(label)]++;
      }
    }
    const id = String.fromCharCode(right, blank, ...wrong.sort((a, b) => a - b));
    let credits = known.get(id);
    if (!credits) {
      const sizes = SIZES.filter((size) => size <= answers.length);
      credits = subPanelCredits(right, wrong, blank, sizes);
      known.set(id, credits);
    }
    return credits;
  }
  const [real, simulated] = [0, 1].map(() => SIZES.map(() => new RunningMean()));
  function score(means: RunningMean[], answers: Int32Array, truth: number): void {
    for (const [k, credit] of creditsOf(answers, truth).entries()) means[k].add(credit);
  }
  for (const { answers, truth } of polls) score(real, answers, truth);
  // At least once through the polls, so that every size in the log is met.
  const tasks = Math.max(tasksFor(polls, fit.options, WORK), polls.length);
  replica(fit, polls, tasks, "votes", (answers, truth) => score(simulated, answers, truth));
  const independent = independentVotes(polls, fit, (answers) => creditsOf(answers, 0));
  const errorOf = (mean: RunningMean): number | null => (mean.count > 1 ? mean.se : null);
  return SIZES.filter((_, k) => real[k].count > 0).map((size, k) => ({
    size,
    items: real[k].count,
    observed: real[k].mean,
    observedSe: errorOf(real[k]),
    simulated: simulated[k].mean,
    simulatedSe: errorOf(simulated[k]),
    independent: independent[k].mean,
  }));
}

/**
 * The mean credit at each size if agents erred independently, where option 0 is the truth. Every wrong option is then as
 * likely as another, so an answer is drawn directly. That is far cheaper than the engine's signal for every option.
 */
function independentVotes(
  polls: readonly Poll[],
  { members, options }: PanelFit,
  creditsOf: (answers: Int32Array) => number[],
): RunningMean[] {
  const uniform = uniformStream(0, "independent votes");
  const memberOf: FittedMember[] = [];
  for (const member of members) memberOf[member.agent] = member;
  const means = SIZES.map(() => new RunningMean());
  for (const [k, size] of SIZES.entries()) {
    const panels = polls.map(({ agents }) => agents).filter(({ length }) => length >= size);
    while (panels.length > 0 && (means[k].count < FEWEST_DRAWS || means[k].se > INDEPENDENT_SE)) {
      const agents = panels[Math.floor(uniform() * panels.length)];
      const answers = new Int32Array(agents.length);
      for (let at = 0; at < agents.length; at++) {
        const { abstain, accuracy } = memberOf[agents[at]];
        if (abstain > 0 && uniform() < abstain) answers[at] = NO_ANSWER;
        else if (uniform() >= accuracy) answers[at] = 1 + Math.floor(uniform() * (options - 1));
      }
      // The draw serves the larger sizes too. It would bias the smaller ones, which also rest on smaller panels.
      const credits = creditsOf(answers);
      for (let larger = k; larger < credits.length; larger++) means[larger].add(credits[larger]);
    }
  }
  return means;
}
