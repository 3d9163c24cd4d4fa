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

export interface Schedule {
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

/**
 * Measures how far each agent of a lineup went toward the others, in real and simulated debates alike. An answer's
 * support is the share of the other agents who gave it at the turn before. Each array holds a sum for each agent.
 */
export class YieldMeter {
  /** The support of its answer minus the support of its first answer. Changes at random add 0 on average. */
  readonly moved: number[];
  /** The most that `moved` could have been, had it always taken the answer with the most support. */
  readonly room: number[];
  /** Its later answers that differ from its first, and those of them that had no more support than the first. */
  readonly changes: number[];
  readonly unsupported: number[];
  private readonly latest: Int32Array;
  private readonly votes: Int32Array;

  constructor(agents: number, options: number) {
    [this.moved, this.room, this.changes, this.unsupported] = [0, 0, 0, 0].map(() => Array<number>(agents).fill(0));
    this.latest = new Int32Array(agents);
    this.votes = new Int32Array(options);
  }

  /** Adds one debate. An agent's turn counts only where `logged`, the real debate, has an answer. */
  add(stances: readonly Int32Array[], logged = stances): void {
    const { latest, votes } = this;
    const [first] = stances;
    const others = latest.length - 1;
    for (let turn = 1; turn < logged.length; turn++) {
      const [before, now] = [stances[turn - 1], stances[turn]];
      let most = 0;
      for (let k = 0; k <= others; k++) {
        if (before[k] !== NO_ANSWER) latest[k] = before[k];
        most = Math.max(most, ++votes[latest[k]]);
      }
      let leaders = 0;
      for (let k = 0; k <= others; k++) leaders += +(votes[latest[k]] === most);
      for (let k = 0; k <= others; k++) {
        if (logged[turn][k] === NO_ANSWER) continue;
        // An agent does not hear itself, so an answer that leads alone has one vote fewer for those who hold it.
        const best = most - +(leaders === most && votes[latest[k]] === most);
        const ofFirst = votes[first[k]] - +(first[k] === latest[k]);
        const ofNow = votes[now[k]] - +(now[k] === latest[k]);
        this.moved[k] += (ofNow - ofFirst) / others;
        this.room[k] += (best - ofFirst) / others;
        if (now[k] === first[k]) continue;
        this.changes[k]++;
        this.unsupported[k] += +(ofNow <= ofFirst);
      }
      for (let k = 0; k <= others; k++) votes[latest[k]] = 0;
    }
  }
}

/** What `YieldMeter` found for one member. `moved` and `room` have an entry for each of its debates. */
export interface Yielding {
  readonly moved: number[];
  readonly room: number[];
  changes: number;
  unsupported: number;
}

export function observeYielding(debates: readonly Debate[], memberCount: number): Yielding[] {
  const all = Array.from(
    { length: memberCount },
    (): Yielding => ({ moved: [], room: [], changes: 0, unsupported: 0 }),
  );
  for (const { members, stances } of debates) {
    const meter = new YieldMeter(members.length, members.length * stances.length);
    meter.add(stances);
    members.forEach((member, k) => {
      all[member].moved.push(meter.moved[k]);
      all[member].room.push(meter.room[k]);
      all[member].changes += meter.changes[k];
      all[member].unsupported += meter.unsupported[k];
    });
  }
  return all;
}
