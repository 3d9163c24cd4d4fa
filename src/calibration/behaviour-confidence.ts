import type { Poll } from "../analysis/logs/answer-log.js";
import { addedAlone } from "../engine/updates/additive.js";
import { lazily } from "../kernel/remembered.js";
import { NO_ANSWER, type TaskRecord } from "../records/task-record.js";
import { findRoot } from "../stats/root.js";
import { softmax } from "../stats/softmax.js";
import { maxAbs } from "../stats/vectors.js";
import { accuracyOf, playerOf, type SimulatedWorld } from "./simulate.js";

export const OVERCONFIDENCE_RANGE = [0.02, 50] as const;

/** A member's stated confidences in its first answers: their sum, and the domain of each. */
interface Stated {
  sum: number;
  readonly domains: number[];
}

/**
 * Per member: the overconfidence at which its mean confidence in the fitted world is the one it stated. Null if it
 * stated none, is at chance, where it has no belief to scale, or follows a rule that does not read the key.
 */
export function fitOverconfidence(
  polls: readonly Poll[],
  world: SimulatedWorld,
  tasks: number,
  seed: number,
): (number | null)[] | undefined {
  const { members } = world;
  const stated = new Map(members.map(({ agent }): [number, Stated] => [agent, { sum: 0, domains: [] }]));
  for (const poll of polls) {
    const domain = world.domains?.of(poll) ?? 0;
    poll.confidences.forEach((confidence, k) => {
      const own = stated.get(poll.agents[k]);
      if (!own || poll.answers[k] === NO_ANSWER || Number.isNaN(confidence)) return;
      own.sum += confidence;
      own.domains.push(domain);
    });
  }
  const all = [...stated.values()];
  if (all.every(({ domains }) => domains.length === 0)) return undefined;
  return all.map((own, member) => (own.domains.length > 0 ? matchConfidence(own, member, world, tasks, seed) : null));
}

function matchConfidence(
  { sum, domains }: Stated,
  member: number,
  world: SimulatedWorld,
  tasks: number,
  seed: number,
): number | null {
  const { options } = world;
  domains.sort((a, b) => a - b);
  const domainOf = (task: number): number => domains[Math.floor(((task + 0.5) * domains.length) / tasks)];
  const playerAt = (overconfidence: number): ((task: number) => TaskRecord) => {
    const members = world.members.with(member, { ...world.members[member], overconfidence, abstain: 0 });
    const playerIn = lazily((domain) => playerOf({ ...world, members }, { members: [member], domain }, seed));
    return (task) => playerIn(domainOf(task))(member * tasks + task);
  };
  let [accuracy, aboveChance, atChance] = [0, true, true];
  for (let task = 0; task < tasks; task++) {
    const own = accuracyOf(world, member, domainOf(task));
    accuracy += own / tasks;
    aboveChance &&= own >= 1 / options;
    atChance &&= Math.abs(own - 1 / options) < 1e-4;
  }
  if (atChance) return null;
  const [low, high] = OVERCONFIDENCE_RANGE.map(Math.log);
  if (world.rules) {
    const atLevel = (level: number): number => playedConfidence(playerAt(Math.exp(level)), tasks, options);
    if (atLevel(low) === atLevel(high)) return null;
    const [atLow, atHigh] = [low, high].map((level) => atLevel(level) - sum / domains.length);
    if (atLow * atHigh > 0) return Math.exp(Math.abs(atLow) < Math.abs(atHigh) ? low : high);
    const rising = Math.sign(atHigh - atLow);
    return Math.exp(findRoot((level) => rising * (atLevel(level) - sum / domains.length), low, high, 1e-5));
  }
  const meanConfidence = defaultConfidence(playerAt(1), tasks, options);
  // A control variate: at an overconfidence of 1 the true mean confidence is the accuracy, so the simulation's error is
  // known there. The target is moved by that error, on a logit scale that runs from chance to 1.
  const atOne = meanConfidence(1);
  const stretched = (mean: number): number => Math.log((mean - 1 / options) / (1 - mean));
  const error = aboveChance && atOne < 1 ? stretched(atOne) - stretched(accuracy) : 0;
  const mean = sum / domains.length;
  const target = 1 - (1 - 1 / options) / (1 + Math.exp(stretched(Math.max(mean, 1 / options)) + error));
  return Math.exp(findRoot((level) => meanConfidence(Math.exp(level)) - target, low, high, 1e-5));
}

/** The mean probability that a lone agent states for its own first answer. */
function playedConfidence(play: (task: number) => TaskRecord, tasks: number, options: number): number {
  const chances = new Float64Array(options);
  let total = 0;
  for (let task = 0; task < tasks; task++) {
    const { firstBeliefs, firstStances } = play(task);
    softmax(firstBeliefs, 0, chances);
    total += chances[firstStances[0]];
  }
  return total / tasks;
}

/** The same under the default rule, as a function of overconfidence. The signals are drawn only once, which is faster. */
function defaultConfidence(
  play: (task: number) => TaskRecord,
  tasks: number,
  options: number,
): (overconfidence: number) => number {
  const signals = new Float64Array(tasks * options);
  for (let task = 0; task < tasks; task++) signals.set(play(task).firstBeliefs, task * options);
  const [logOdds, chances] = [new Float64Array(options), new Float64Array(options)];
  return (overconfidence) => {
    let total = 0;
    for (let at = 0; at < signals.length; at += options) {
      for (let k = 0; k < options; k++) logOdds[k] = addedAlone(overconfidence, signals[at + k], 0, 0, 0);
      softmax(logOdds, 0, chances);
      total += maxAbs(chances);
    }
    return total / tasks;
  };
}
