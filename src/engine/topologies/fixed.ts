import type { Topology, TopologyExtension } from "./topology.js";

function everyone(agents: readonly string[]): number[][] {
  const all = agents.map((_, agent) => agent);
  return agents.map(() => all);
}

export const complete: TopologyExtension = {
  kind: "topology",
  name: "complete",
  description: "Everyone hears everyone",
  compile: (_, { agents }): Topology => ({ listeners: () => everyone(agents) }),
};

export const board: TopologyExtension = {
  kind: "topology",
  name: "board",
  description: "All post to a shared board, and read it",
  compile: (_, { agents }): Topology => ({ board: true, listeners: () => everyone(agents) }),
};

export const star: TopologyExtension = {
  kind: "topology",
  name: "star",
  description: "Nobody hears anybody, and all report to the comparator",
  compile: (_, { agents }): Topology => ({ listeners: () => agents.map(() => []) }),
};

export const ring: TopologyExtension = {
  kind: "topology",
  name: "ring",
  description: "Each agent hears its neighbours",
  compile: (_, { agents }): Topology => ({
    listeners: () => agents.map((_, agent) => [agent + agents.length - 1, agent + 1].map((k) => k % agents.length)),
  }),
};

export const wheel: TopologyExtension = {
  kind: "topology",
  name: "wheel",
  description: "The first agent is a hub, which hears and is heard by all. The others form a ring",
  compile(_, { agents }): Topology {
    const rim = agents.slice(1).map((_, place) => place + 1);
    const neighbours = (place: number): number[] => [place + rim.length - 1, place + 1].map((k) => rim[k % rim.length]);
    return { listeners: () => [rim, ...rim.map((_, place) => [0, ...neighbours(place)])] };
  },
};

export const relay: TopologyExtension = {
  kind: "topology",
  name: "relay",
  description: "Each agent passes on to the next",
  compile: (_, { agents }): Topology => ({
    reporters: [agents.length - 1],
    listeners: () => agents.map((_, agent) => (agent + 1 < agents.length ? [agent + 1] : [])),
  }),
};

export const hierarchy: TopologyExtension<{ fanIn: number }> = {
  kind: "topology",
  name: "hierarchy",
  description: "A tree filled level by level, with the first agent at its root",
  params: (z) => ({
    fanIn: z.int().min(1).default(2).meta({
      title: "number of direct subordinates",
      description: "For a `hierarchy`: how many agents are directly under each one",
    }),
  }),
  compile: ({ fanIn }, { agents }): Topology => ({
    reporters: [0],
    listeners: () => agents.map((_, agent) => (agent > 0 ? [Math.floor((agent - 1) / fanIn)] : [])),
  }),
};

/** Runs of `size` agents in the order listed, each led by its first. */
export const groups: TopologyExtension<{ size: number }> = {
  kind: "topology",
  name: "groups",
  description: "Runs of `size` agents, each led by its first",
  params: (z) => ({
    size: z.int().min(1).default(3).meta({
      title: "size of each subgroup",
      description: "For the network `groups`: how many agents are in each subgroup",
    }),
  }),
  compile({ size }, { agents }): Topology {
    const all = agents.map((_, agent) => agent);
    const leaders = all.filter((agent) => agent % size === 0);
    const heardBy = (agent: number): number[] => {
      const leader = agent - (agent % size);
      return [...all.slice(leader, leader + size), ...(agent === leader ? leaders : [])];
    };
    return { reporters: leaders, listeners: () => all.map(heardBy) };
  },
};
