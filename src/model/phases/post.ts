import { members } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { COMPARATOR, Purpose, pairAddress } from "../purpose.js";
import type { Task } from "../task.js";
import { Mentions } from "./mentions.js";

export const NONE = -1;

/**
 * Messages in flight. Nothing reads a message before the next turn, so each is filed under the first turn at or after
 * its arrival, and needs no event of its own.
 */
export class Post {
  readonly mentions: Mentions;
  /** Whether anybody needs to know how often origins are stated. */
  readonly countsCopies: boolean;
  /** A snapshot is what one speaker sends in one turn, numbered turn × agents + speaker. Turn 0 is the first stances. */
  readonly stance: Int32Array;
  /** Snapshot by word. */
  readonly claims: Int32Array;
  /** Snapshot by option: the weight of the statements in it. */
  readonly stated: Float64Array;
  /** Per snapshot: how many of its messages arrive in time. A post on a board is one message. */
  readonly arrivals: Int32Array;

  /** Per turn: the first message filed under it, or `NONE`. */
  readonly inbox: Int32Array;
  /** Per message: the next one in its inbox. */
  next = new Int32Array(0);
  edge = new Int32Array(0);
  snapshot = new Int32Array(0);

  private filed = 0;
  /** Entry k is the chance that a message takes longer than k + 1 turns. */
  private readonly slower: Float64Array;
  private readonly latency: number;
  private readonly loss: number;
  private readonly price: number;
  private readonly stancesFrom: number;

  constructor(private readonly task: Task) {
    const { agents, options, deadline, network, scenario, slots } = task.plan;
    const snapshots = network.edges > 0 ? deadline * agents.count : 0;
    this.mentions = new Mentions(task);
    this.stance = new Int32Array(snapshots);
    this.claims = new Int32Array(snapshots * task.holdings.words);
    this.stated = new Float64Array(snapshots * options);
    this.arrivals = new Int32Array(snapshots);
    this.inbox = new Int32Array(deadline + 1);
    this.latency = scenario.discussion.latency;
    this.loss = scenario.discussion.loss;
    this.price = scenario.costs.message;
    this.slower = new Float64Array(deadline).map((_, k) => Math.exp(-(k + 1) / this.latency));
    this.countsCopies =
      slots.count > 0 && (agents.copyWeight.some((weight) => weight > 0) || task.plan.needs.has("beliefs"));
    this.stancesFrom = scenario.discussion.stances ? scenario.discussion.shareFrom : deadline;
  }

  open(): void {
    const { inbox } = this;
    const most = this.task.state.graph.listener.length * (this.task.plan.deadline - 1);
    if (this.next.length < most) {
      this.next = new Int32Array(most);
      this.edge = new Int32Array(most);
      this.snapshot = new Int32Array(most);
    }
    for (let turn = 0; turn < inbox.length; turn++) inbox[turn] = NONE;
    this.filed = 0;
  }

  /** Every agent sends each listener its stance and the claims it carries. */
  sendAll(turn: number): void {
    const { task, inbox, next, slower, latency, loss } = this;
    const { plan, response, trace } = task;
    const { firstEdge, listener } = task.state.graph;
    const { board } = plan.network;
    const { deadline } = plan;
    const agents = plan.agents.count;
    for (let place = 0; place < agents; place++) {
      const speaker = task.state.order[place];
      const snapshot = turn * agents + speaker;
      const paid = task.spend(this.price * (board ? 1 : firstEdge[speaker + 1] - firstEdge[speaker]));
      const end = paid ? firstEdge[speaker + 1] : 0;
      let arrivals = 0;
      this.takeSnapshot(speaker, turn, snapshot);
      for (let edge = firstEdge[speaker]; edge < end; edge++) {
        const route = pairAddress(speaker, board ? COMPARATOR : listener[edge]);
        const lost = loss > 0 && response.uniform(Purpose.messageLoss, route, turn) < loss;
        const speed = latency > 0 ? response.uniform(Purpose.latency, route, turn) : 1;
        let due = turn + 1;
        while (due <= deadline && speed < slower[due - turn - 1]) due++;
        if (trace !== undefined) this.tell(snapshot, listener[edge], speed, lost);
        if (lost || due > deadline) continue;
        const message = this.filed++;
        this.edge[message] = edge;
        this.snapshot[message] = snapshot;
        next[message] = inbox[due];
        inbox[due] = message;
        arrivals++;
      }
      this.arrivals[snapshot] = board ? +(arrivals > 0) : arrivals;
    }
  }

  private takeSnapshot(speaker: number, turn: number, snapshot: number): void {
    const { task, claims, stated, mentions } = this;
    const { words, carried } = task.holdings;
    const { options } = task.plan;
    this.stance[snapshot] = turn < this.stancesFrom ? NO_ANSWER : task.record.finalStances[speaker];
    for (let word = 0; word < words; word++) claims[snapshot * words + word] = carried[speaker * words + word];
    if (!this.countsCopies) return;
    const { option, weight, voiced } = task.record.claims;
    const row = snapshot * options;
    for (let at = row; at < row + options; at++) stated[at] = 0;
    for (let k = mentions.list(carried, speaker * words, voiced) - 1; k >= 0; k--) {
      const claim = mentions.claims[k];
      if (mentions.isStatement(speaker, turn, claim)) stated[row + option[claim]] += weight[claim];
    }
  }

  private tell(snapshot: number, listener: number, speed: number, lost: boolean): void {
    const { plan, holdings, trace } = this.task;
    const turn = Math.floor(snapshot / plan.agents.count);
    const time = lost ? turn : turn - this.latency * Math.log(speed);
    const claims = members(this.claims.subarray(snapshot * holdings.words, (snapshot + 1) * holdings.words));
    const fate = lost ? "lost" : time > plan.deadline ? "late" : "delivered";
    const agent = snapshot % plan.agents.count;
    trace?.({ time, kind: "message", agent, listener, turn, stance: this.stance[snapshot], claims, fate });
  }
}
