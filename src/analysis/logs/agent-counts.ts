import { NO_ANSWER } from "../../records/task-record.js";

export interface AgentCounts {
  asked: number;
  answered: number;
  right: number;
}

/** Who was asked one item, and what each said. A log's `Poll` is one. */
interface Answered {
  readonly truth: number;
  readonly agents: ArrayLike<number>;
  readonly answers: Int32Array | readonly number[];
}

export function countAgents(polls: Iterable<Answered>, size: number): AgentCounts[] {
  const counts = Array.from({ length: size }, () => ({ asked: 0, answered: 0, right: 0 }));
  for (const { truth, agents, answers } of polls) {
    answers.forEach((answer, k) => {
      const agent = counts[agents[k]];
      agent.asked++;
      if (answer !== NO_ANSWER) agent.answered++;
      if (answer === truth) agent.right++;
    });
  }
  return counts;
}
