import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { listed } from "../analysis/logs/place.js";
import { standingPolls } from "../analysis/logs/standing.js";
import { fitOverconfidence, OVERCONFIDENCE_RANGE } from "./behaviour-confidence.js";
import {
  type Conformity,
  fitConformity,
  MOST_CONFORMITY,
  rateSimulator,
  readsConformity,
} from "./behaviour-conformity.js";
import { debatesOf, scheduleOf } from "./behaviour-debates.js";
import { observeYielding } from "./behaviour-yielding.js";
import { rounded } from "./members.js";
import type { SimulatedWorld } from "./simulate.js";

/**
 * How much is simulated: `tasks` for each member's confidence, and `passes` and `tolerance` for conformity's search.
 * In one pass each debate is played up to `repeats` times, as far as `draws` normal draws in all allow.
 */
const EFFORT = {
  estimate: { tasks: 4000, passes: 6, tolerance: 0.03, repeats: 200, draws: 6e5 },
  resample: { tasks: 500, passes: 3, tolerance: 0.15, repeats: 20, draws: 1e5 },
};
/** A note warns if more than this share of the changed answers had no more support than the first answer. */
const MOST_UNSUPPORTED = 0.1;

interface Behaviour {
  /** Each per member; absent if the log cannot tell. A member whose rule does not read conformity has none. */
  conformity?: (number | undefined)[];
  overconfidence?: number[];
  notes: string[];
  /** The fit behind `conformity`, from which bootstrap refits start. */
  start?: Conformity;
}

interface BehaviourData {
  readonly log: AnswerLog;
  readonly items: readonly Poll[];
  readonly first: number;
  readonly world: SimulatedWorld;
  readonly seed: number;
  readonly start?: Conformity;
  readonly effort: (typeof EFFORT)["estimate"];
}

/**
 * Fits how members state confidence and yield to each other, given the world of their first answers, which they gave
 * at turn `first`. A bootstrap refit gives `resample`: its first answers, with repeats, and the first fit's `start`.
 * One that is fitted `afresh`, as half of the items are, gets the effort of a first fit.
 */
export function fitBehaviour(
  log: AnswerLog,
  world: SimulatedWorld,
  first = 0,
  resample?: { items: readonly Poll[]; start?: Conformity; afresh?: boolean },
): Behaviour {
  const items = resample?.items ?? [...standingPolls(log, first)];
  // Each resample simulates with its own seed, so that the bootstrap's spread includes the simulation error.
  const seed = items.reduce((hash, { item }) => (Math.imul(hash, 31) + item) | 0, 0);
  const effort = EFFORT[resample && !resample.afresh ? "resample" : "estimate"];
  const own = { log, items, first, world, seed, effort, start: resample?.start };
  const stated = confidenceOf(own);
  // Under the default rule overconfidence changes no stance, but another rule may hear the stated probabilities.
  const members = world.members.map((member, k) => ({ ...member, overconfidence: stated.overconfidence?.[k] }));
  const yielded = conformityOf(world.rules ? { ...own, world: { ...world, members } } : own);
  return { ...stated, ...yielded, notes: [...stated.notes, ...yielded.notes] };
}

/** The names of the members that `applies` to, for a note; empty if there are none. */
function namesOf({ members }: SimulatedWorld, applies: (member: number) => boolean): string {
  return listed(members.filter((_, member) => applies(member)).map(({ name }) => name));
}

function confidenceOf({ items, world, seed, effort }: BehaviourData): Behaviour {
  const fitted = fitOverconfidence(items, world, effort.tasks, seed);
  if (!fitted) return { notes: [] };
  const overconfidence = fitted.map((value) => rounded(value ?? 1));
  const [low, high] = OVERCONFIDENCE_RANGE;
  const unknown = namesOf(world, (k) => fitted[k] === null);
  const bounded = namesOf(world, (k) => overconfidence[k] <= low || overconfidence[k] >= high);
  const notes = [
    unknown &&
      `Overconfidence is left at 1 for ${unknown}: it takes a stated confidence, ${world.rules ? "an update rule that reads the key, " : ""}and an accuracy other than chance.`,
    bounded &&
      `Overconfidence is at a bound (${low} or ${high}) for ${bounded}: no value between gives the mean confidence stated.`,
  ];
  return { overconfidence, notes: notes.filter(Boolean) };
}

function conformityOf({ log, items, first, world, seed, start, effort }: BehaviourData): Behaviour {
  const { exchanges } = scheduleOf(log, first);
  if (exchanges.length === 0 || world.choice) return { notes: [] };
  const unfitted = (cause: string): Behaviour => ({ notes: [`Conformity is not fitted: ${cause}.`] });
  const { members, options } = world;
  if (log.correctnessOnly && options > 2) return unfitted("the log does not say which wrong answers agree");
  const debates = debatesOf(log, items, [first, ...exchanges], world);
  const draws = debates.reduce((sum, debate) => sum + debate.members.length * options, 0);
  const repeats = Math.min(effort.repeats, Math.ceil(effort.draws / draws));
  const simulate = rateSimulator(world, repeats, seed);
  const deaf = members.map((_, k) => world.rules !== undefined && !readsConformity(world, k, seed));
  if (deaf.every(Boolean))
    return unfitted("the design's update rules do not read it, and their own keys stay as declared");
  // How a member yields says nothing of conformity if its rule does not read that key.
  const seen = observeYielding(debates, members.length).map((own, k) => (deaf[k] ? observeYielding([], 1)[0] : own));
  const fit = fitConformity(debates, seen, simulate, effort, start);
  if (!fit) return unfitted("no agent revised after hearing more support for another answer than for its own");

  const conformity = fit.values.map(rounded);
  // A negative conformity explains changes away from the others, so such members are not counted.
  const following = seen.filter((_, member) => conformity[member] >= 0);
  const changes = following.reduce((sum, own) => sum + own.changes, 0);
  const unsupported = following.reduce((sum, own) => sum + own.unsupported, 0);
  const alike = namesOf(world, (k) => !deaf[k] && fit.ownWeights[k] < 0.5);
  const bounded = namesOf(world, (k) => !deaf[k] && Math.abs(conformity[k]) >= MOST_CONFORMITY);
  const unread = namesOf(world, (k) => deaf[k]);
  const notes = [
    "Conformity assumes that at each turn every agent heard the latest answer of every other agent on the item, " +
      "with equal weight, and nothing else. Being persuaded by an argument counts as conformity.",
    unread && `Conformity is not fitted for ${unread}: the update rule does not read it.`,
    alike &&
      `Conformity is mostly the pooled value, ${fit.pooled.toFixed(2)}, for ${alike}: their changes are too few or too alike to tell them apart.`,
    bounded &&
      `Conformity is at its bound (±${MOST_CONFORMITY}) for ${bounded}: the fitted world's agents change less even there.`,
    unsupported > MOST_UNSUPPORTED * changes &&
      `Of ${changes} later answers that differ from the agent's first, ${unsupported} had no more support among the others than the first had. Conformity does not produce such changes, so the scenario's answers are steadier than the log's.`,
  ].filter((note): note is string => Boolean(note));
  return { conformity: conformity.map((value, k) => (deaf[k] ? undefined : value)), notes, start: fit };
}
