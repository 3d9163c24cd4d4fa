import { InputError, type Path, under } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import { entryOf } from "../../scenario/entries.js";
import type { Topology, TopologyExtension } from "./topology.js";

type Agent = string | number;

/** The user's own `[speaker, listener]` pairs. An agent is given by name, or by position from 0. */
export const edges: TopologyExtension<{ edges: [Agent, Agent][]; reporters?: Agent[] }> = {
  kind: "topology",
  name: "edges",
  description: "Your own [speaker, listener] pairs",
  params(z) {
    const agent = z.union([z.string(), z.int().min(0)]);
    return {
      edges: z.array(z.tuple([agent, agent])).meta({
        title: "list of network links",
        description: "For the network `edges`: pairs of speaker and listener, by name or position",
      }),
      reporters: z.array(agent).min(1).optional().meta({
        title: "list of reporting agents",
        description: "For the network `edges`: the agents who report; all if left out",
      }),
    };
  },
  compile(params, { agents }): Topology {
    const find = (agent: Agent, path: Path): number => {
      // Text is a name before all else. A number may be a name that lacks its quotes.
      if (typeof agent === "string" && agents.includes(agent)) return agents.indexOf(agent);
      const marked = typeof agent === "number" || /^[#@]/.test(agent);
      const position = marked ? under(path, () => entryOf(`${agent}`, agents)) : undefined;
      if (position !== undefined) return position;
      const hint = typeof agent === "number" ? `; positions are 0 to ${agents.length - 1}` : suggest(agent, agents);
      throw new InputError(`there is no agent ${JSON.stringify(agent)}${hint}`, path);
    };
    const listeners = agents.map((): number[] => []);
    params.edges.forEach(([speaker, listener], k) => {
      listeners[find(speaker, ["edges", k])].push(find(listener, ["edges", k]));
    });
    return {
      reporters: params.reporters?.map((agent, k) => find(agent, ["reporters", k])),
      listeners: () => listeners,
    };
  },
};
