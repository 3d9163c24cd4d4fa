import { InputError } from "../../kernel/input-error.js";
import type { Key } from "../../kernel/key.js";
import { type Member, workloadIn } from "../../scenario/members.js";
import type { Scenario, Section } from "../../scenario/schema.js";
import { cumulativeShares } from "../../stats/sums.js";
import { Purpose } from "../purpose.js";
import { inclusionChances } from "./chances.js";

/** The entities of the draws under `Purpose.panel`. */
const PanelDraw = { size: 0, start: 1, order: 2 } as const;

/** How a panel of one size is filled in one domain. */
interface Lottery {
  readonly chances: Float64Array;
  /** Per agent: 1 if it is sure to be asked. */
  readonly sure: Uint8Array;
  /** Those who may or may not be asked, and how many seats are left for them. */
  readonly entrants: Int32Array;
  readonly seats: number;
}

/** Draws who is asked on each task. */
export class Panel {
  /** The most agents that any task asks. */
  readonly largest: number;
  private readonly sizes: readonly number[];
  private readonly sizeShares: Float64Array;
  /** Domain by agent. */
  private readonly workloads: readonly number[][];
  /** Domain by size, each made when it first comes up. */
  private readonly lotteries: (Lottery | undefined)[];
  private readonly shuffled: Int32Array;

  /** Those in `always` are asked on every task, and take seats. */
  constructor(
    { size }: Section<"panel">,
    domains: Scenario["tasks"]["domains"],
    members: readonly Member[],
    private readonly always: readonly number[],
  ) {
    const weighted = Object.entries(typeof size === "number" ? { [size]: 1 } : size).filter(([, weight]) => weight > 0);
    this.sizes = weighted.map(([own]) => Number(own));
    this.sizeShares = cumulativeShares(weighted.map(([, weight]) => weight));
    this.workloads = Object.keys(domains).map((domain) => members.map((member) => workloadIn(member, domain)));
    this.lotteries = Array.from({ length: this.workloads.length * this.sizes.length });
    this.shuffled = new Int32Array(members.length);
    const [read, least] = [new Set(always).size, Math.min(...this.sizes)];
    if (read > least) {
      throw new InputError(`a panel of ${least} has no room for the ${read} agents that the protocol reads`, ["panel"]);
    }
    const available = Object.values(domains).map((weight, domain) =>
      weight > 0 ? this.workloads[domain].filter((load, agent) => load > 0 || always.includes(agent)).length : 0,
    );
    this.largest = Math.min(Math.max(...this.sizes), Math.max(...available));
  }

  /**
   * Systematic sampling: the entrants' chances are laid end to end, and a seat falls at every whole step from a random
   * start. Their order is drawn afresh, or neighbours in the list would seldom sit together.
   */
  draw(response: Key, domain: number, asked: Uint8Array): void {
    const { shuffled } = this;
    const { chances, sure, entrants, seats } = this.lottery(domain, response.uniform(Purpose.panel, PanelDraw.size, 0));
    asked.set(sure);
    for (let k = 0; k < entrants.length; k++) {
      const place = response.below(k + 1, Purpose.panel, PanelDraw.order, k);
      shuffled[k] = shuffled[place];
      shuffled[place] = entrants[k];
    }
    let gap = response.uniform(Purpose.panel, PanelDraw.start, 0);
    for (let k = 0, left = seats; left > 0; k++) {
      gap -= chances[shuffled[k]];
      // The second test keeps rounding from leaving the last seat empty.
      if (gap >= 0 && entrants.length - k > left) continue;
      asked[shuffled[k]] = 1;
      gap++;
      left--;
    }
  }

  private lottery(domain: number, uniform: number): Lottery {
    let size = 0;
    while (size < this.sizes.length - 1 && uniform > this.sizeShares[size]) size++;
    const at = domain * this.sizes.length + size;
    this.lotteries[at] ??= lotteryOf(inclusionChances(this.workloads[domain], this.sizes[size], this.always));
    return this.lotteries[at];
  }
}

function lotteryOf(chances: Float64Array): Lottery {
  const entrants = Int32Array.from(chances.keys()).filter((agent) => chances[agent] > 0 && chances[agent] < 1);
  const seats = Math.round(entrants.reduce((sum, agent) => sum + chances[agent], 0));
  return { chances, sure: Uint8Array.from(chances, (chance) => +(chance >= 1)), entrants, seats };
}
