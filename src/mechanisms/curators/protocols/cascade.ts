import type {
  ComparatorView,
  Protocol,
  ProtocolContext,
  ProtocolExtension,
} from "../../../engine/protocols/protocol.js";
import { InputError } from "../../../kernel/input-error.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { perAgent, standingFor } from "./by-name.js";
import { voteByWeights, type WeightParams, weightParams } from "./fixed-weights.js";

interface CascadeParams extends WeightParams {
  stages?: string[][];
  lead?: number;
}

function cheapestFirst({ prices }: ProtocolContext): number[][] {
  // The sort is stable, so agents of one price stay in the order listed.
  const order = [...prices.keys()].sort((first, second) => prices[first] - prices[second]);
  return [order.slice(0, 2), order.slice(2)];
}

function namedStages(stages: readonly string[][], context: ProtocolContext): number[][] {
  const seen = new Set<number>();
  const named = stages.map((names, stage) =>
    names.flatMap((name, place) => {
      const path = ["stages", stage, place];
      const agents = standingFor(name, context, path);
      for (const agent of agents) {
        if (seen.has(agent)) throw new InputError(`names the agent "${context.agents[agent]}" a second time`, path);
        seen.add(agent);
      }
      return agents;
    }),
  );
  if (seen.size === 0) throw new InputError("names only groups whose count is 0", ["stages"]);
  return named;
}

/** How many more votes the leading option has than any other. */
function leadIn(votes: Int32Array): number {
  let [most, next] = [0, 0];
  for (let option = 0; option < votes.length; option++) {
    next = Math.max(next, Math.min(most, votes[option]));
    most = Math.max(most, votes[option]);
  }
  return most - next;
}

/** Asks the agents in stages, and pays for no stage after one answer has a clear lead. */
export const cascade: ProtocolExtension<CascadeParams> = {
  kind: "protocol",
  name: "cascade",
  description: "Asks the agents in stages, until one answer has a clear lead",
  params: (z) => ({
    stages: z
      .array(z.array(z.string().min(1)).min(1))
      .min(1)
      .optional()
      .meta({
        title: "stages of the cascade",
        description:
          "For `cascade`: the agents or groups of each stage; the two cheapest agents and then the rest if left out",
      }),
    lead: z.int().min(1).optional().meta({
      title: "lead that stops the cascade",
      description:
        "For `cascade`: no further stage is asked once one answer has this many more votes than any other; 2 if left out",
    }),
    ...weightParams(z),
  }),
  compile({ stages: named, lead = 2, weights: given }, context): Protocol {
    const stages = named ? namedStages(named, context) : cheapestFirst(context);
    const all = stages.flat();
    const askedBy = stages.map((_, stage) => Int32Array.from(stages.slice(0, stage + 1).flat()));
    const weights = Float64Array.from(given ? perAgent(given, context, "weights", all) : context.agents.map(() => 1));
    const votes = new Int32Array(context.options);

    function asks({ stances }: ComparatorView): Int32Array {
      votes.fill(0);
      for (let stage = 0; stage < stages.length - 1; stage++) {
        for (const agent of stages[stage]) if (stances[agent] !== NO_ANSWER) votes[stances[agent]]++;
        if (leadIn(votes) >= lead) return askedBy[stage];
      }
      return askedBy[stages.length - 1];
    }

    return {
      reads: all.length < context.agents.length ? all : undefined,
      asks,
      decide: (view, out) => voteByWeights(view, asks(view), weights, out),
    };
  },
};
