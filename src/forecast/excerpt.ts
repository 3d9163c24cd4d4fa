import { isDeepStrictEqual } from "node:util";
import { presentGroups } from "../scenario/members.js";
import type { Tree } from "../scenario/override.js";
import type { Scenario, ScenarioInput } from "../scenario/schema.js";
import type { RecordedItem, StoredPilot } from "../scenario/stored-pilot.js";
import { sumOf } from "../stats/sums.js";
import { submatrix } from "../stats/vectors.js";

/** Agents of a crowd form a panel of their own only if they met this many items together. */
const FEWEST_SHARED = 20;
/** Items with gaps are left out only if this share of the items remains. */
export const NEARLY_ALL = 0.98;
/** No agent of a scenario abstains on every task. */
const MOST_BLANK = 0.9999;

type Sizes = NonNullable<Scenario["panel"]>["size"];

/** The part of a pilot that comes nearest to an arm: its agents, who of them is asked, and how long they talk. */
export interface Excerpt {
  /** Positions in the fitted world, in the arm's order. */
  readonly members: readonly number[];
  readonly items: readonly RecordedItem[];
  /** Who answers a task: all members, a panel that the engine draws from them, or those whom the log's item was put to. */
  readonly asked: "all" | "drawn" | "logged";
  readonly size?: Sizes;
  readonly turns: number;
  /** The domains' weights, if the arm has changed them. */
  readonly domains?: Record<string, number>;
  /** Per member: the share of the items that it was not asked, and on which it is taken to give no answer. */
  readonly gaps?: readonly number[];
}

export function largestOf(size: Sizes): number {
  return typeof size === "number" ? size : Math.max(...Object.keys(size).map(Number));
}

export function cappedAt(size: Sizes, most: number): Sizes {
  if (most >= largestOf(size)) return size;
  if (typeof size === "number") return most;
  const entries = Object.entries(size);
  const rest = sumOf(entries.flatMap(([own, weight]) => (Number(own) < most ? [] : weight)));
  return Object.fromEntries([...entries.filter(([own]) => Number(own) < most), [most, rest]]);
}

export function excerptFor(arm: Scenario, pilot: StoredPilot): Excerpt {
  const world = pilot.world as ScenarioInput;
  const names = (world.agents ?? []).map(({ name }) => name);
  const known = [...new Set(presentGroups(arm).map(({ name }) => names.indexOf(name)))].filter((member) => member >= 0);
  const everyone = [...new Set([...known, ...names.keys()])];
  const exchanges = pilot.items[0].turns.length - 1;
  // Where the log has no discussion, one idle turn gives the arm's turns something to be compared with.
  const turns = Math.min(arm.discussion.turns, Math.max(1, exchanges));
  const debates = turns > 0 && exchanges > 0;
  const fitted = world.tasks?.domains as Tree | undefined;
  const reweighs =
    fitted &&
    !isDeepStrictEqual(arm.tasks.domains, fitted) &&
    isDeepStrictEqual(Object.keys(arm.tasks.domains).sort(), Object.keys(fitted).sort());
  const common = { turns, ...(reweighs && { domains: arm.tasks.domains }) };
  // A debate shows only what all who took part did together.
  const metBy = (members: readonly number[]): RecordedItem[] =>
    pilot.items.filter(
      ({ agents }) =>
        members.every((member) => agents.includes(member)) && (!debates || agents.length === members.length),
    );

  if (!world.panel) {
    const members = debates || known.length === 0 ? everyone : known;
    const size = debates ? undefined : arm.panel?.size;
    const items = debates
      ? metBy(members)
      : pilot.items.filter(({ agents }) => agents.some((own) => members.includes(own)));
    return { ...common, members, items, asked: size ? "drawn" : "all", size };
  }
  const most = arm.panel ? largestOf(arm.panel.size) : Infinity;
  const shared = known.length > 0 && known.length < names.length && most >= known.length ? metBy(known) : [];
  if (shared.length >= FEWEST_SHARED) return { ...common, members: known, items: shared, asked: "all" };
  const size = cappedAt(world.panel.size, debates ? Infinity : most);
  return { ...common, members: everyone, items: pilot.items, asked: "logged", size };
}

/**
 * Leaves out the items that some member was not asked, if they are few. Otherwise the rest may be unlike them, as after
 * a run that broke off, so all are kept, and the model is given the same gaps.
 */
export function withGapsSettled(excerpt: Excerpt): Excerpt {
  const { members, items, asked } = excerpt;
  if (asked === "logged") return excerpt;
  const complete = items.filter(({ agents }) => members.every((member) => agents.includes(member)));
  if (complete.length >= NEARLY_ALL * items.length) return { ...excerpt, items: complete };
  const gaps = members.map((member) => items.filter(({ agents }) => !agents.includes(member)).length / items.length);
  return { ...excerpt, gaps };
}

/** A fitted world, cut down to an excerpt. A panel that the engine draws keeps the arm's workloads. */
export function worldOf(
  world: ScenarioInput,
  { members, asked, size, turns, domains, gaps }: Excerpt,
  arm: Scenario,
): ScenarioInput {
  const { agents = [], correlation, tasks } = world;
  return {
    ...world,
    tasks: { ...tasks, ...(domains && { domains }) },
    agents: members.map((member, k) => {
      const { workload, ...own } = agents[member];
      const { workload: drawn, price } = presentGroups(arm).find(({ name }) => name === own.name) ?? {};
      if (gaps?.[k]) own.abstain = Math.min(MOST_BLANK, 1 - (1 - (own.abstain ?? 0)) * (1 - gaps[k]));
      return { ...own, price, workload: { all: undefined, drawn, logged: workload }[asked] };
    }),
    correlation: Array.isArray(correlation) ? submatrix(correlation, members) : correlation,
    panel: size === undefined ? undefined : { size },
    discussion: { turns },
  };
}
