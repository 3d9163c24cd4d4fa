import { isDeepStrictEqual } from "node:util";
import { groupCount } from "../analysis/inference/pilot-groups.js";
import type { Source } from "../analysis/rows.js";
import { rootsOf } from "../engine/address.js";
import type { Plans } from "../experiment/plans.js";
import { unlessRefused } from "../kernel/input-error.js";
import { NO_ANSWER } from "../records/task-record.js";
import { accuracyIn, presentGroups, rowsBesideDropped } from "../scenario/members.js";
import { longhand, overridden, type Tree } from "../scenario/override.js";
import { resolver } from "../scenario/resolve.js";
import type { Scenario, ScenarioInput } from "../scenario/schema.js";
import { type RecordedItem, type StoredPilot, unpackPilot } from "../scenario/stored-pilot.js";
import { clamp } from "../stats/clamp.js";
import { logistic, logit } from "../stats/normal.js";
import { submatrix } from "../stats/vectors.js";
import { type Excerpt, excerptFor, withGapsSettled, worldOf } from "./excerpt.js";
import { LogPlayer } from "./log-player.js";

/** A protocol that reads more than answers shows it within this many items. */
const TRIAL_ITEMS = 200;
/** No signal has an accuracy of 0 or 1. */
const EDGE = 1e-4;
/** Sections that say how a world is studied or priced, and change no answer. */
const NOT_OF_THE_WORLD = [
  ...["name", "description", "labels", "names", "measures", "sweep", "calibration", "costs"],
  ...["power", "contrast", "precision", "threshold"],
];

/** The nearest arm that a pilot's log shows. The model's miss there corrects its value for the arm itself. */
export interface Anchor {
  /** That arm in the fitted world. */
  readonly scenario: Scenario;
  /** Whether it is the arm itself, which is then computed from the log. */
  readonly isArm: boolean;
  /**
   * Set if it rests on some of the agents, who may have been picked for their luck: the same arm at the log's own
   * accuracies. The miss is measured there, so that correcting it does not undo the shrinking.
   */
  readonly unshrunk?: Scenario;
  /** By how much the log overstates its accuracy, if `choose` picked it on that log. That takes the place of shrinking. */
  readonly luck: number;
  /** The same arm in each refit of the pilot. */
  drawn(): Scenario[];
  readonly excerpt: Excerpt;
  /** Each item's weight, which is 1 unless the arm gives its domains other shares. */
  weightOf(item: RecordedItem): number;
  /** Whether the log also shows the probabilities that the decision states. */
  readonly showsProbabilities: boolean;
  /** Whether the answers decide who is asked, and so what a task costs. */
  readonly showsCost: boolean;
  /** The pilot's number of units, and of the groups that they are dealt into. */
  readonly units: number;
  readonly groups: number;
  readonly resamples: readonly number[];
}

export function pilotOf({ calibration }: Scenario): StoredPilot | undefined {
  const packed = calibration?.pilot?.answers;
  const pilot = packed === undefined ? undefined : unpackPilot(packed);
  return pilot?.items.length ? pilot : undefined;
}

export function sourceOf(anchor: Anchor | undefined): Source {
  return anchor ? (anchor.isArm ? "log" : "corrected model") : "model";
}

/** Undefined if the log shows nothing near the arm. */
export function anchorOf(arm: Scenario, pilot: StoredPilot, plans: Plans): Anchor | undefined {
  const whole = excerptFor(arm, pilot);
  const fitted = pilot.world as ScenarioInput;
  const resolve = resolver(plans.registry);
  const scenarioIn = (world: ScenarioInput, rule: Tree, excerpt: Excerpt): Scenario => {
    const cut = worldOf(world, excerpt, arm);
    const tasks = { ...cut.tasks, count: arm.tasks.count, loss: arm.tasks.loss };
    return resolve(longhand({ ...cut, ...rule, tasks, costs: arm.costs, seed: arm.seed, replicates: arm.replicates }));
  };
  // A protocol that reads more than the answers cannot be run on the log, and is corrected as their vote is.
  for (const rule of [{ decision: arm.decision, abstention: arm.abstention }, {}]) {
    const protocol = unlessRefused(() => plans.plan(scenarioIn(fitted, rule, whole)).protocol);
    if (!protocol) continue;
    const { reads = [] } = protocol;
    const weightOf = weigher(fitted, whole);
    const met = whole.items.filter(
      (item) => weightOf(item) > 0 && reads.every((agent) => item.agents.includes(whole.members[agent])),
    );
    const excerpt = withGapsSettled({ ...whole, items: met });
    const scenario = scenarioIn(fitted, rule, excerpt);
    const shown = whatIsShown(scenario, excerpt, plans);
    if (!shown.answer || new Set(excerpt.items.map(({ unit }) => unit)).size < 2) continue;
    const units = (pilot.items.at(-1)?.unit ?? 0) + 1;
    const luck = luckOf(arm, scenario, reads);
    const picks = luck === undefined && (reads.length > 0 || whole.members.length < (fitted.agents?.length ?? 0));
    return {
      ...{ scenario, excerpt, weightOf, units, groups: groupCount(units), resamples: pilot.resamples },
      // Gaps in answers that the protocol does not read change nothing.
      isArm: isDeepStrictEqual(
        essenceOf(arm),
        essenceOf(reads.length > 0 ? scenarioIn(fitted, rule, whole) : scenario),
      ),
      luck: luck ?? 0,
      unshrunk: picks ? scenarioIn(unshrunk(fitted, pilot.items), rule, excerpt) : undefined,
      drawn: () => pilot.draws.map((draw) => scenarioIn(overridden(pilot.world, draw, true), rule, excerpt)),
      showsCost: protocol.asks !== undefined,
      showsProbabilities: shown.probabilities,
    };
  }
  return undefined;
}

/** The luck that `choose` recorded for this design, if it is one that it picked. */
function luckOf(
  { calibration }: Scenario,
  { agents, decision, discussion }: Scenario,
  reads: readonly number[],
): number | undefined {
  const names = (reads.length > 0 ? reads.map((agent) => agents[agent]) : agents).map(({ name }) => name);
  const nearest = { protocol: decision.protocol, agents: names.toSorted(), turns: discussion.turns };
  return calibration?.chosen?.find(({ luck: _, ...own }) =>
    isDeepStrictEqual({ ...own, agents: own.agents.toSorted() }, nearest),
  )?.luck;
}

/** All of a scenario that bears on the answers, in a form that can be compared. */
function essenceOf(scenario: Scenario): unknown {
  const { correlation } = scenario;
  const rows = rowsBesideDropped(scenario);
  const present = {
    agents: presentGroups(scenario),
    ...(Array.isArray(correlation) &&
      correlation.length > rows.length && {
        correlation: submatrix(correlation, rows),
      }),
  };
  const kept = Object.entries({ ...scenario, ...present }).filter(([key]) => !NOT_OF_THE_WORLD.includes(key));
  // Through JSON, which drops the keys that are undefined.
  return JSON.parse(JSON.stringify(Object.fromEntries(kept)));
}

function weigher({ tasks }: ScenarioInput, { domains }: Excerpt): (item: RecordedItem) => number {
  if (!domains) return () => 1;
  const ratios = Object.entries(tasks?.domains as Record<string, number>).map(([name, share]) => domains[name] / share);
  const largest = Math.max(...ratios);
  return ({ domain }) => ratios[domain] / largest;
}

/** What stays the same in the decision when all but the recorded answers is changed. */
function whatIsShown(scenario: Scenario, excerpt: Excerpt, plans: Plans): { answer: boolean; probabilities: boolean } {
  const plan = plans.plan(scenario);
  const { oracle, calls, readsClaims } = plan.protocol;
  const shown = { answer: !oracle && !calls && !readsClaims, probabilities: true };
  const players = [false, true].map((scrambled) => new LogPlayer(plan, excerpt, rootsOf(scenario.seed), scrambled));
  for (const [index, item] of excerpt.items.slice(0, shown.answer ? TRIAL_ITEMS : 0).entries()) {
    const [plain, scrambled] = players.map((player) => player.play(item, index, 0));
    shown.answer &&= plain.answer === scrambled.answer;
    shown.probabilities &&= plain.probabilities.every((chance, option) => chance === scrambled.probabilities[option]);
  }
  return shown;
}

/** The world with each agent at its share right in the log. Accuracies by domain move together. */
function unshrunk(world: ScenarioInput, items: readonly RecordedItem[]): ScenarioInput {
  const { agents = [] } = world;
  const domains = Object.keys(world.tasks?.domains ?? {});
  const counts = agents.map(() => ({ right: 0, expected: 0, answered: 0 }));
  for (const { agents: asked, turns, truth, domain } of items) {
    for (const [k, member] of asked.entries()) {
      if (turns[0][k] === NO_ANSWER) continue;
      const { accuracy = 0 } = agents[member];
      counts[member].answered++;
      counts[member].right += Number(turns[0][k] === truth);
      counts[member].expected += accuracyIn(accuracy, domains[domain]);
    }
  }
  const within = (share: number): number => clamp(share, EDGE, 1 - EDGE);
  return {
    ...world,
    agents: agents.map((agent, member) => {
      const { right, expected, answered } = counts[member];
      const shift = logit(within(right / answered)) - logit(within(expected / answered));
      const moved = (accuracy: number): number => within(logistic(logit(accuracy) + shift));
      const { accuracy = 0 } = agent;
      if (typeof accuracy === "number") return { ...agent, accuracy: moved(accuracy) };
      return {
        ...agent,
        accuracy: Object.fromEntries(Object.entries(accuracy).map(([name, own]) => [name, moved(own)])),
      };
    }),
  };
}
