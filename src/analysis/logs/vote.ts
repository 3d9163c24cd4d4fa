import { renumbered, TRUTH } from "../../records/item-record.js";
import { Votes } from "../../records/votes.js";
import { average } from "../../stats/sums.js";
import type { Poll } from "./answer-log.js";

/** The chance that the plurality is right, with ties split evenly. A poll in which nobody answers is wrong. */
export function voteCredit({ truth, answers }: Poll): number {
  const { stances, options } = renumbered(answers, truth);
  const votes = new Votes(options);
  votes.count(stances);
  return votes.credit(TRUTH);
}

interface VoteAgainstAgent {
  /** Over all items. */
  readonly vote: number;
  /** Over the items that the agent was asked; no answer counts as wrong. */
  readonly agent: number;
}

export function voteAgainstAgent(polls: readonly Poll[], chosen: number): VoteAgainstAgent {
  const scores = polls.flatMap(({ truth, agents, answers }) => {
    const position = agents.indexOf(chosen);
    return position < 0 ? [] : Number(answers[position] === truth);
  });
  return { vote: average(polls.map(voteCredit)), agent: average(scores) };
}
