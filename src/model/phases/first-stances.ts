import { NO_ANSWER } from "../../records/task-record.js";
import { argmax } from "../argmax.js";
import { Purpose } from "../purpose.js";
import type { Task } from "../task.js";

/** Turn 0: each agent answers alone, from its signal and its own readings. */
export function formFirstStances({ plan, record, response, draw, likelihoods, holdings, trace }: Task): void {
  const { options } = plan;
  const { count, abstain, overconfidence } = plan.agents;
  const { firstStances, firstBeliefs } = record;
  const { distinct } = holdings;
  for (let agent = 0; agent < count; agent++) {
    const row = agent * options;
    const scale = overconfidence[agent];
    for (let at = row; at < row + options; at++) firstBeliefs[at] = scale * (likelihoods[at] + distinct[at]);
    const silent = abstain[agent] > 0 && response.uniform(Purpose.abstain, agent, 0) < abstain[agent];
    firstStances[agent] = silent ? NO_ANSWER : argmax(firstBeliefs, row, options, draw.at(Purpose.stanceTie, agent), 0);
    trace?.({ time: 0, kind: "stance", agent, turn: 0, stance: firstStances[agent] });
  }
}
