import { InputError } from "../../kernel/input-error.js";
import type { Draw } from "../../kernel/key.js";
import type { Topology, TopologyExtension } from "./topology.js";

interface Params {
  degree: number;
  graph: "random" | "small-world" | "hub";
  rewire: number;
}

/** An undirected graph under construction. */
class Links {
  /** Link k joins the agents at 2k and 2k + 1. */
  readonly ends: number[] = [];
  /** Agent by agent. */
  private readonly linked: Uint8Array;
  private used = 0;

  constructor(
    readonly agents: number,
    private readonly draw: Draw,
  ) {
    this.linked = new Uint8Array(agents * agents);
  }

  uniform(): number {
    return this.draw.uniform(this.used++);
  }

  pick(count: number): number {
    return (this.uniform() * count) | 0;
  }

  free(first: number, second: number): boolean {
    return first !== second && this.linked[first * this.agents + second] === 0;
  }

  join(first: number, second: number): void {
    this.ends.push(first, second);
    this.mark(first, second, 1);
  }

  /** Moves one end of a link to another agent. */
  move(end: number, agent: number): void {
    const { ends } = this;
    this.mark(ends[end ^ 1], ends[end], 0);
    this.mark(ends[end ^ 1], agent, 1);
    ends[end] = agent;
  }

  /** Joins each agent to its nearest `degree` around a circle; an odd degree adds the one opposite. */
  lattice(degree: number): void {
    const { agents } = this;
    const half = agents >> 1;
    for (let agent = 0; agent < agents; agent++) {
      for (let step = 1; 2 * step <= degree; step++) this.join(agent, (agent + step) % agents);
      if (degree % 2 === 1 && agent < half) this.join(agent, agent + half);
    }
  }

  neighbours(): number[][] {
    const { agents, ends } = this;
    const lists: number[][] = [];
    for (let agent = 0; agent < agents; agent++) lists.push([]);
    for (let end = 0; end < ends.length; end++) lists[ends[end]].push(ends[end ^ 1]);
    return lists;
  }

  private mark(first: number, second: number, linked: number): void {
    this.linked[first * this.agents + second] = linked;
    this.linked[second * this.agents + first] = linked;
  }
}

const GRAPHS: Record<Params["graph"], (links: Links, params: Params) => void> = {
  // Swapping the ends of two links keeps every degree, and ten swaps per link leave no trace of the starting lattice.
  random(links, { degree }): void {
    links.lattice(degree);
    const { ends } = links;
    for (let swap = 0; swap < 5 * ends.length; swap++) {
      const one = links.pick(ends.length);
      const other = links.pick(ends.length);
      const first = ends[one];
      const second = ends[other];
      if (!links.free(ends[one ^ 1], second) || !links.free(ends[other ^ 1], first)) continue;
      links.move(one, second);
      links.move(other, first);
    }
  },
  // Watts and Strogatz.
  "small-world"(links, { degree, rewire }): void {
    links.lattice(degree);
    const { agents, ends } = links;
    const degrees = new Int32Array(agents);
    for (const agent of ends) degrees[agent]++;
    for (let end = 1; end < ends.length; end += 2) {
      const agent = ends[end - 1];
      if (links.uniform() >= rewire || degrees[agent] === agents - 1) continue;
      let other = links.pick(agents);
      while (!links.free(agent, other)) other = links.pick(agents);
      degrees[ends[end]]--;
      degrees[other]++;
      links.move(end, other);
    }
  },
  // Barabási and Albert: later agents join earlier ones in proportion to their links, so the first are the hubs.
  hub(links, { degree }): void {
    const { ends } = links;
    const tickets = [0];
    for (let agent = 1; agent < links.agents; agent++) {
      const start = ends.length;
      const wanted = Math.min(Math.floor(((agent + 1) * degree) / 2) - start / 2, agent);
      for (let made = 0; made < wanted; made++) {
        let other = tickets[links.pick(tickets.length)];
        while (!links.free(agent, other)) other = tickets[links.pick(tickets.length)];
        links.join(agent, other);
      }
      for (let end = start; end < ends.length; end++) tickets.push(ends[end]);
      if (wanted === 0) tickets.push(agent);
    }
  },
};

export function checkDegree(degree: number, { length }: readonly string[]): void {
  if (degree >= length)
    throw new InputError(`must be below the number of agents, ${length}, not ${degree}`, ["degree"]);
}

export const sparse: TopologyExtension<Params> = {
  kind: "topology",
  name: "sparse",
  description: "A random graph with mean `degree`, drawn for each replicate",
  params: (z) => ({
    degree: z.int().min(1).default(2).meta({
      title: "number of neighbours",
      description:
        "For a `sparse` network: the mean number of neighbours. For a `dynamic` one: how many each agent hears",
    }),
    graph: z.enum(["random", "small-world", "hub"]).default("random").meta({
      title: "kind of sparse network",
      description: "For a `sparse` network: a random regular graph, a small world, or preferential attachment",
    }),
    rewire: z.number().min(0).max(1).default(0.1).meta({
      title: "rewiring probability",
      description: "For a `small-world` graph: the chance that an edge is moved",
    }),
  }),
  compile(params, { agents }): Topology {
    checkDegree(params.degree, agents);
    return {
      random: true,
      listeners(draw): number[][] {
        const links = new Links(agents.length, draw);
        GRAPHS[params.graph](links, params);
        return links.neighbours();
      },
    };
  },
};
