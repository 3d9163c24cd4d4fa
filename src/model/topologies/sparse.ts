import { InputError } from "../../kernel/input-error.js";
import type { Topology, TopologyExtension } from "./topology.js";

interface Params {
  degree: number;
  graph: "random" | "small-world" | "hub";
  rewire: number;
}

/** An undirected graph under construction. */
class Links {
  readonly neighbours: Set<number>[];

  constructor(
    readonly agents: number,
    readonly uniform: () => number,
  ) {
    this.neighbours = Array.from({ length: agents }, () => new Set());
  }

  pick(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  free(first: number, second: number): boolean {
    return first !== second && !this.neighbours[first].has(second);
  }

  join(first: number, second: number): void {
    this.neighbours[first].add(second);
    this.neighbours[second].add(first);
  }

  cut(first: number, second: number): void {
    this.neighbours[first].delete(second);
    this.neighbours[second].delete(first);
  }

  /** Joins each agent to its nearest `degree` around a circle; an odd degree adds the one opposite. */
  lattice(degree: number): [number, number][] {
    const { agents } = this;
    const pairs: [number, number][] = [];
    const half = agents >> 1;
    for (let agent = 0; agent < agents; agent++) {
      for (let step = 1; 2 * step <= degree; step++) pairs.push([agent, (agent + step) % agents]);
      if (degree % 2 === 1 && agent < half) pairs.push([agent, agent + half]);
    }
    for (const [first, second] of pairs) this.join(first, second);
    return pairs;
  }
}

const GRAPHS: Record<Params["graph"], (links: Links, params: Params) => void> = {
  // Swapping the ends of two links keeps every degree, and ten swaps a link forget the lattice.
  random(links, { degree }): void {
    const pairs = links.lattice(degree);
    for (let swap = 0; swap < 10 * pairs.length; swap++) {
      const [one, other] = [links.pick(pairs.length), links.pick(pairs.length)];
      const [a, b] = pairs[one];
      const [c, d] = links.pick(2) ? pairs[other] : [pairs[other][1], pairs[other][0]];
      if (!links.free(a, d) || !links.free(c, b)) continue;
      links.cut(a, b);
      links.cut(c, d);
      links.join(a, d);
      links.join(c, b);
      pairs[one] = [a, d];
      pairs[other] = [c, b];
    }
  },
  // Watts and Strogatz.
  "small-world"(links, { degree, rewire }): void {
    for (const [agent, old] of links.lattice(degree)) {
      if (links.uniform() >= rewire || links.neighbours[agent].size === links.agents - 1) continue;
      let other = links.pick(links.agents);
      while (!links.free(agent, other)) other = links.pick(links.agents);
      links.cut(agent, old);
      links.join(agent, other);
    }
  },
  // Barabási and Albert: later agents join earlier ones in proportion to their links, so the first are the hubs.
  hub(links, { degree }): void {
    const ends = [0];
    let made = 0;
    for (let agent = 1; agent < links.agents; agent++) {
      const wanted = Math.floor(((agent + 1) * degree) / 2);
      for (; made < wanted && links.neighbours[agent].size < agent; made++) {
        let other = ends[links.pick(ends.length)];
        while (!links.free(agent, other)) other = ends[links.pick(ends.length)];
        links.join(agent, other);
      }
      for (const other of links.neighbours[agent]) ends.push(agent, other);
      if (links.neighbours[agent].size === 0) ends.push(agent);
    }
  },
};

/** A random graph with mean `degree`, drawn for each replicate. */
export const sparse: TopologyExtension<Params> = {
  kind: "topology",
  name: "sparse",
  params: (z) => ({
    degree: z.int().min(1).default(2),
    graph: z.enum(["random", "small-world", "hub"]).default("random"),
    rewire: z.number().min(0).max(1).default(0.1),
  }),
  compile(params, { agents }): Topology {
    if (params.degree >= agents.length) {
      throw new InputError(`must be below the number of agents, ${agents.length}, not ${params.degree}`, ["degree"]);
    }
    return {
      random: true,
      listeners(draw): Set<number>[] {
        let used = 0;
        const links = new Links(agents.length, () => draw.uniform(used++));
        GRAPHS[params.graph](links, params);
        return links.neighbours;
      },
    };
  },
};
