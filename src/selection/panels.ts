import { groupBy } from "../kernel/groups.js";
import { remembered } from "../kernel/remembered.js";
import { spread } from "../kernel/spread.js";
import { sumOf } from "../stats/sums.js";
import { type Candidate, frontierOf, isWithin } from "./design.js";

/** Up to this many sub-panels are all tried. */
const MOST_LISTED = 1024;
/** If the budget buys more samples of one model than this, only some of their numbers are tried. */
const MOST_COUNTED = 50;
/** Where there are too many sub-panels, they grow by one agent at a time, from the best few of each size and a few that are cheap for their worth. */
const BEAM = 6;
const MOST_GROWN = 9;
/** Only so many kinds of agent may join a growing panel. */
const MOST_KINDS = 24;

/** A sub-panel, as positions in rising order, with its cost and worth. */
export interface Panel {
  readonly members: readonly number[];
  readonly cost: number;
  readonly score: number;
}

/** 1, 2, … up to `most`, with wider steps between large sizes. Those are odd, so that two options cannot tie. */
export function sizesUpTo(most: number): number[] {
  const sizes: number[] = [];
  for (let size = 1; size < most; size = size < 10 ? size + 1 : Math.floor(size * 1.2) | 1) sizes.push(size);
  return [...sizes, most];
}

/** Finds the sub-panels that are worth trying, and scores each once. */
export class PanelSearch {
  private readonly tried = new Map<string, Panel>();
  private readonly kinds: number[][];
  /** Whether every sub-panel within the budget was tried. */
  complete = true;

  /** `weights` says what each agent adds to the vote of all. */
  constructor(
    private readonly agents: readonly Candidate[],
    private readonly scoreOf: (members: readonly number[]) => number,
    private readonly weights: ArrayLike<number>,
  ) {
    this.kinds = groupBy(agents.keys(), (agent) => agents[agent].kind);
  }

  /** One agent of each kind, alone. */
  singles(): Panel[] {
    return this.kinds.map(([agent]) => this.panel([agent]));
  }

  within(budget: number): Panel[] {
    const all = this.listed(budget);
    if (all) return all.map((members) => this.panel(members));
    this.complete = false;
    const singles = this.singles().filter(({ cost }) => isWithin(cost, budget));
    const alone = new Map(singles.map(({ members, score }) => [this.agents[members[0]].kind, score]));
    const merits = [
      (agent: number): number => alone.get(this.agents[agent].kind) ?? 0,
      (agent: number): number => this.weights[agent],
      (agent: number): number => this.weights[agent] / (this.agents[agent].price + 1e-12),
    ];
    const leading = merits.flatMap((merit) => this.leading(merit, budget));
    return [...new Set([...singles, ...this.grown(singles, budget), ...leading])];
  }

  private costOf(members: readonly number[]): number {
    return sumOf(members.map((member) => this.agents[member].price));
  }

  private panel(unordered: readonly number[]): Panel {
    const members = unordered.toSorted((a, b) => a - b);
    return remembered(this.tried, `${members}`, () => ({
      members,
      cost: this.costOf(members),
      score: this.scoreOf(members),
    }));
  }

  /** Undefined if there are too many. Of interchangeable agents only their number matters. */
  private listed(budget: number): number[][] | undefined {
    let panels: number[][] = [[]];
    for (const kind of this.kinds) {
      const bought = kind.map((_, k) => k + 1).filter((count) => isWithin(this.costOf(kind.slice(0, count)), budget));
      if (bought.length > MOST_COUNTED) this.complete = false;
      const counts = [0, ...(bought.length > MOST_COUNTED ? sizesUpTo(bought.length) : bought)];
      panels = panels.flatMap((members) =>
        counts
          .map((count) => [...members, ...kind.slice(0, count)])
          .filter((own) => isWithin(this.costOf(own), budget)),
      );
      if (panels.length > MOST_LISTED) return undefined;
    }
    return panels.slice(1);
  }

  /** A beam search. */
  private grown(singles: readonly Panel[], budget: number): Panel[] {
    const promising = (panels: readonly Panel[], count: number): Panel[] => [
      ...new Set([
        ...panels.toSorted((a, b) => b.score - a.score).slice(0, count),
        ...spread(frontierOf(panels), BEAM),
      ]),
    ];
    const joining = promising(singles, MOST_KINDS).map(({ members }) => members[0]);
    const kinds = this.kinds.filter(([first]) => joining.includes(first));
    const found: Panel[] = [];
    let last = singles;
    for (let size = 2; size <= MOST_GROWN; size++) {
      const larger = promising(last, BEAM).flatMap(({ members }) =>
        kinds
          .flatMap((kind) => kind.filter((agent) => !members.includes(agent)).slice(0, 1))
          .map((next) => [...members, next]),
      );
      last = [...new Set(larger.filter((own) => isWithin(this.costOf(own), budget)).map((own) => this.panel(own)))];
      found.push(...last);
    }
    return found;
  }

  /** The panels of the first few agents by some merit, as far as the budget reaches. */
  private leading(merit: (agent: number) => number, budget: number): Panel[] {
    const order = this.kinds.toSorted((a, b) => merit(b[0]) - merit(a[0])).flat();
    const bought: number[] = [];
    for (const agent of order) if (isWithin(this.costOf([...bought, agent]), budget)) bought.push(agent);
    return bought.length === 0 ? [] : sizesUpTo(bought.length).map((size) => this.panel(bought.slice(0, size)));
  }
}
