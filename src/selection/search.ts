import { spread } from "../kernel/spread.js";
import { NO_ANSWER } from "../records/task-record.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { countDawidSkene, type DawidSkeneFit } from "../stats/dawid-skene.js";
import { average } from "../stats/sums.js";
import { cascadesOf } from "./cascades.js";
import { workers } from "./crowd-workers.js";
import { type Answers, type Design, frontierOf, isWithin, type ProtocolName, type Tried } from "./design.js";
import { PanelSearch, sizesUpTo } from "./panels.js";
import { markedByTruth, play } from "./play.js";
import { asWeight, VoteModel } from "./vote-model.js";

/** Dawid–Skene is fitted for this many panels on the frontier. */
const FITTED_PANELS = 4;

export interface Scope {
  readonly protocols: readonly ProtocolName[];
  readonly budget: number;
  /** The accuracy to be reached, if the cheapest such design is sought. */
  readonly target?: number;
}

export interface Found {
  /** The single agents are among them, whatever the scope, since the best one is the yardstick. */
  readonly tried: readonly Tried[];
  /** Whether every sub-panel within the budget was tried. Null if none were sought. */
  readonly complete: boolean | null;
}

/** Rounded as a scenario holds it. */
function dawidSkeneOf(items: readonly RecordedItem[], members: readonly number[], answers: Answers): DawidSkeneFit {
  const places = [...members.keys()];
  const seen = items.map(({ agents, truth, turns: [said] }) =>
    answers.isCrowd
      ? { agents, truth, answers: said }
      : { agents: places, truth, answers: members.map((member) => said[member]) },
  );
  const { prior, confusions } = countDawidSkene(seen, members.length, answers.options);
  const rounded = (row: number[]): number[] => row.map((chance) => Number(chance.toPrecision(3)));
  return { prior: rounded(prior), confusions: confusions.map((rows) => rows.map(rounded)) };
}

/** Builds and scores designs from these items alone. */
export function search(items: readonly RecordedItem[], answers: Answers, scope: Scope): Found {
  const model = new VoteModel(items, answers);
  const { tried, complete } = (answers.isCrowd ? searchCrowd : searchPanels)(model, answers, scope);
  // Two agents who always answer cannot outvote each other, so their vote is no better than one of them, at twice the cost.
  const blanks = answers.agents.map((_, agent) => items.some(({ turns }) => turns[0][agent] === NO_ANSWER));
  const isIdle = ({ members, panel, turns }: Design): boolean =>
    scope.protocols.includes("single") &&
    members.length === 2 &&
    !panel &&
    !turns &&
    !members.some((own) => blanks[own]);
  const isWanted = ({ design, cost }: Tried): boolean =>
    design.protocol === "single" ||
    (scope.protocols.includes(design.protocol) && isWithin(cost, scope.budget) && !isIdle(design));
  return { tried: tried.filter(isWanted), complete };
}

/** Designs that differ only in length need no search, so each is scored by its place, and all go on to be judged. */
function inOrder(designs: readonly Design[], { marked }: VoteModel, answers: Answers): Tried[] {
  return designs.map((design, score) => ({ design, score, cost: play(design, marked, answers).cost }));
}

function searchCrowd(model: VoteModel, answers: Answers, { protocols }: Scope): Found {
  const { items } = model.marked;
  const members = [...answers.agents.keys()];
  const sizes = sizesUpTo(items.reduce((most, { agents }) => Math.max(most, agents.length), 1));
  const rules: Omit<Design, "members">[] = [{ protocol: "majority" }];
  if (protocols.includes("weighted"))
    rules.push({ protocol: "weighted", weights: Array.from(model.weights, asWeight) });
  if (protocols.includes("dawid-skene"))
    rules.push({ protocol: "dawid-skene", dawidSkene: dawidSkeneOf(items, members, answers) });
  const designs = rules.flatMap((rule, k) =>
    sizes.slice(k === 0 ? 0 : 1).map((panel) => ({ ...rule, members, panel })),
  );
  return { tried: [...inOrder(designs, model, answers), ...workers(items, answers)], complete: null };
}

function searchPanels(model: VoteModel, answers: Answers, { protocols, budget }: Scope): Found {
  const { agents, options, discussions } = answers;
  const { items } = model.marked;
  const tried: Tried[] = [];
  const wants = (...names: ProtocolName[]): boolean => names.some((name) => protocols.includes(name));
  function attempt(design: Design, marked = model.marked): number {
    const { values, cost } = play(design, marked, answers);
    tried.push({ design, cost, score: average(values) });
    return average(values);
  }
  function scoreOf(members: readonly number[]): number {
    if (members.length === 1) return attempt({ protocol: "single", members });
    const weights = wants("weighted", "dawid-skene", "cascade") ? model.weightsOf(members) : [0];
    // A panel with a weight of 0 is a smaller panel at a higher cost, and equal weights are a majority.
    const weighs = !weights.includes(0) && (new Set(weights).size > 1 || !wants("majority"));
    return Math.max(
      wants("majority") || !weighs ? attempt({ protocol: "majority", members }) : 0,
      weighs ? attempt({ protocol: "weighted", members, weights }) : 0,
    );
  }

  const panels = new PanelSearch(agents, scoreOf, model.weights);
  panels.singles();
  const affordable = wants("majority", "weighted", "dawid-skene", "cascade") ? panels.within(budget) : undefined;
  const complete = affordable ? panels.complete : null;
  if (affordable && wants("dawid-skene")) {
    const large = affordable.filter(({ members }) => members.length > 2);
    const largest = large.toSorted((a, b) => b.members.length - a.members.length || b.score - a.score).slice(0, 1);
    // The model knows only of weights, and would mark down a vote that knows which options are confused.
    const truths = markedByTruth(items, options);
    for (const { members } of new Set([...spread(frontierOf(large), FITTED_PANELS), ...largest]))
      attempt({ protocol: "dawid-skene", members, dawidSkene: dawidSkeneOf(items, members, answers) }, truths);
  }
  if (affordable && wants("cascade")) {
    // A cascade seldom asks all its members, so they may cost more together than the budget.
    const seeds = [...new Set([...affordable, ...panels.within(Number.POSITIVE_INFINITY)])];
    for (const design of cascadesOf(seeds, agents, (members) => model.weightsOf(members))) attempt(design);
  }
  const talks = [...discussions.keys()].map(
    (turns): Design => ({ protocol: "discussion", members: [...agents.keys()], turns }),
  );
  return { tried: [...tried, ...inOrder(talks, model, answers)], complete };
}
