import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { NO_ANSWER } from "../records/task-record.js";
import type { FittedWorld } from "./fit.js";
import { placesOf } from "./members.js";
import type { Lineup } from "./simulate.js";

/** One item's discussion among the members who gave a first answer to it. */
export interface Debate extends Lineup {
  /**
   * By turn, starting with the first answers, and then in the order of `members`. Answers are numbered from 0 within
   * the debate, and are `NO_ANSWER` where the member gave none.
   */
  readonly stances: readonly Int32Array[];
}

interface Schedule {
  /** The log's turns at which agents had heard each other. */
  readonly exchanges: readonly number[];
  /** A turn that only repeats the first answers. */
  readonly idle?: number;
}

/**
 * Finds the turns that count as exchanges. Real agents have heard the first answers by the next turn. In a log that the
 * simulator exported they have not, so that turn repeats the first answers and is left out.
 */
export function scheduleOf(log: AnswerLog, first: number): Schedule {
  const later = [...new Set(log.turn)].filter((turn) => turn > first).sort((a, b) => a - b);
  if (later.length < 2) return { exchanges: later };
  const [rowOf, itemOf] = [0, 0].map(() => new Int32Array(log.agents.length).fill(-1));
  for (let item = 0; item < log.items.length; item++) {
    for (let row = log.firstRow[item]; row < log.firstRow[item + 1]; row++) {
      const agent = log.agent[row];
      if (log.turn[row] === first) [rowOf[agent], itemOf[agent]] = [row, item];
      const changed = itemOf[agent] === item && log.answer[row] !== log.answer[rowOf[agent]];
      if (changed && log.turn[row] === later[0]) return { exchanges: later };
    }
  }
  return { exchanges: later.slice(1), idle: later[0] };
}

/** The debates on these items, where two or more members answered. `turns` starts with that of the first answers. */
export function debatesOf(
  log: AnswerLog,
  polls: readonly Poll[],
  turns: readonly number[],
  { members, domains }: FittedWorld,
): Debate[] {
  const memberOf = placesOf(members);
  return polls.flatMap((poll) => {
    const { item } = poll;
    const answering = [...poll.agents.keys()]
      .filter((k) => poll.answers[k] !== NO_ANSWER && memberOf.has(poll.agents[k]))
      .map((k) => ({ agent: poll.agents[k], member: memberOf.get(poll.agents[k]) as number, answer: poll.answers[k] }))
      .sort((a, b) => a.member - b.member);
    const indexOf = new Map(answering.map(({ agent }, k) => [agent, k]));
    const labels: number[] = [];
    const numbered = (label: number): number =>
      labels.includes(label) ? labels.indexOf(label) : labels.push(label) - 1;
    const stances = [Int32Array.from(answering, ({ answer }) => numbered(answer))];
    for (let row = log.firstRow[item]; row < log.firstRow[item + 1]; row++) {
      const [step, k] = [turns.indexOf(log.turn[row]), indexOf.get(log.agent[row])];
      if (step < 1 || k === undefined) continue;
      while (stances.length <= step) stances.push(new Int32Array(answering.length).fill(NO_ANSWER));
      stances[step][k] = log.answer[row] === NO_ANSWER ? NO_ANSWER : numbered(log.answer[row]);
    }
    if (answering.length < 2 || stances.length < 2) return [];
    return { domain: domains?.of(poll) ?? 0, members: answering.map(({ member }) => member), stances };
  });
}
