import type { Buffers } from "../buffers.js";
import type { Statement } from "./rule.js";

/** Keeps what the agents have said, and sorts it by who has heard it. */
export class Inboxes {
  /** By snapshot, as the post numbers them. */
  readonly said: Statement[] = [];
  /** Per agent: the snapshots that have reached it, of which the first `counts[agent]` are current. */
  private readonly snapshots: number[][];
  private readonly counts: Int32Array;

  constructor(private readonly task: Buffers) {
    this.counts = new Int32Array(task.plan.agents.count);
    this.snapshots = Array.from(this.counts, () => []);
  }

  /** Files each edge's `latest` snapshot with its listener: by turn, and within a turn in the speakers' order. */
  sort(latest: Int32Array): void {
    const { counts } = this;
    const { state, record } = this.task;
    const { order } = state;
    const { firstEdge, listener } = state.graph;
    counts.fill(0);
    for (let place = 0; place < order.length; place++) {
      const speaker = order[place];
      if (record.asked[speaker] === 0) continue;
      for (let edge = firstEdge[speaker], end = firstEdge[speaker + 1]; edge < end; edge++) {
        const snapshot = latest[edge];
        if (snapshot < order.length) continue;
        const inbox = this.snapshots[listener[edge]];
        const nextTurn = snapshot - speaker + order.length;
        let at = counts[listener[edge]]++;
        for (; at > 0 && inbox[at - 1] >= nextTurn; at--) inbox[at] = inbox[at - 1];
        inbox[at] = snapshot;
      }
    }
  }

  /** After `sort`: the latest statement of each speaker who has reached the agent, given the `first` that it heard. */
  of(agent: number, first: readonly Statement[]): Statement[] {
    const inbox = this.snapshots[agent];
    const messages: Statement[] = [];
    for (let at = 0; at < this.counts[agent]; at++) messages.push(this.said[inbox[at]]);
    if (first.length === 0) return messages;
    // A first answer that it heard stands until a message from the same speaker replaces it.
    const replaced = new Set(messages.map(({ speaker }) => speaker));
    return [...first.filter(({ speaker }) => !replaced.has(speaker)), ...messages];
  }
}
