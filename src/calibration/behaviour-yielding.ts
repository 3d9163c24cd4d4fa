import { NO_ANSWER } from "../records/task-record.js";
import type { Debate } from "./behaviour-debates.js";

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
