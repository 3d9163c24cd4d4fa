import { lowestBit, members } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { Purpose } from "../purpose.js";
import type { Task } from "../task.js";
import { Mentions } from "./mentions.js";
import { Switchboard } from "./switchboard.js";

export const NONE = -1;
/** The luck of an edge that is not in use. It is below any chance of loss, so nothing goes along it. */
const CLOSED = -1;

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
  /** Per edge, for the turn being sent: the uniform draws behind a message's delay and its loss. */
  private speed = new Float64Array(0);
  private luck = new Float64Array(0);
  /** Entry k is the chance that a message takes longer than k + 1 turns. */
  private readonly slower: Float64Array;
  private readonly latency: number;
  private readonly loss: number;
  private readonly price: number;
  private readonly stancesFrom: number;
  private readonly switchboard: Switchboard | undefined;
  /** Per edge, for the turn being sent, if the graph is rewired. */
  private inUse = new Uint8Array(0);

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
    this.switchboard = network.rewiring && new Switchboard(task, network.rewiring);
  }

  open(): void {
    const { inbox } = this;
    const edges = this.task.state.graph.listener.length;
    const most = edges * (this.task.plan.deadline - 1);
    if (this.next.length < most) {
      this.next = new Int32Array(most);
      this.edge = new Int32Array(most);
      this.snapshot = new Int32Array(most);
      this.speed = new Float64Array(edges).fill(1);
      this.luck = new Float64Array(edges).fill(1);
      this.inUse = new Uint8Array(edges);
    }
    for (let turn = 0; turn < inbox.length; turn++) inbox[turn] = NONE;
    this.filed = 0;
  }

  /** Every agent sends each listener its stance and the claims it carries. */
  sendAll(turn: number): void {
    const { plan, response, state } = this.task;
    if (this.latency > 0) response.fillUniforms(Purpose.latency, state.graph.route, turn, this.speed);
    if (this.loss > 0) response.fillUniforms(Purpose.messageLoss, state.graph.route, turn, this.luck);
    const hearers = this.switchboard && this.rewire(this.switchboard, turn);
    this.takeSnapshots(turn);
    if (this.countsCopies) this.weighSnapshots(turn);
    const { firstEdge } = state.graph;
    const { board } = plan.network;
    for (let place = 0; place < state.order.length; place++) {
      const speaker = state.order[place];
      const snapshot = turn * state.order.length + speaker;
      const sent = hearers === undefined ? firstEdge[speaker + 1] - firstEdge[speaker] : hearers[speaker];
      const paid = this.task.spend(this.price * (board ? 1 : sent));
      const arrivals = paid ? this.file(snapshot, turn, firstEdge[speaker], firstEdge[speaker + 1]) : 0;
      this.arrivals[snapshot] = board ? +(arrivals > 0) : arrivals;
      if (paid && this.task.trace !== undefined) this.tell(snapshot, turn, speaker);
    }
  }

  /** Closes the edges that this turn does not use, and returns how many hear each speaker. */
  private rewire(switchboard: Switchboard, turn: number): Int32Array {
    const { inUse, luck } = this;
    switchboard.rewire(turn, inUse);
    if (this.loss === 0) luck.fill(1);
    for (let edge = 0; edge < luck.length; edge++) if (inUse[edge] === 0) luck[edge] = CLOSED;
    return switchboard.hearers;
  }

  /** Files a snapshot's message along each of these edges, and returns how many will arrive. */
  private file(snapshot: number, turn: number, from: number, to: number): number {
    const { inbox, next, slower, speed, luck, loss } = this;
    const spare = inbox.length - 1 - turn;
    const first = this.filed;
    let message = first;
    for (let edge = from; edge < to; edge++) {
      let missed = +(speed[edge] < slower[0]);
      while (missed < spare && speed[edge] < slower[missed]) missed++;
      if (missed === spare || luck[edge] < loss) continue;
      this.edge[message] = edge;
      this.snapshot[message] = snapshot;
      next[message] = inbox[turn + 1 + missed];
      inbox[turn + 1 + missed] = message++;
    }
    this.filed = message;
    return message - first;
  }

  private takeSnapshots(turn: number): void {
    const { task, claims, stance } = this;
    const { carried } = task.holdings;
    const { finalStances } = task.record;
    const shared = turn >= this.stancesFrom;
    for (let k = 0, at = turn * finalStances.length; k < finalStances.length; k++)
      stance[at++] = shared ? finalStances[k] : NO_ANSWER;
    for (let k = 0, at = turn * carried.length; k < carried.length; k++) claims[at++] = carried[k];
  }

  private weighSnapshots(turn: number): void {
    const { task, stated, mentions } = this;
    const { words, carried } = task.holdings;
    const { options, agents } = task.plan;
    const { option, weight, voiced } = task.record.claims;
    // Where no origin is held twice, every claim is a statement of its own.
    const plain = mentions.allStated && !task.readings.shared;
    const first = turn * agents.count * options;
    for (let at = first, end = first + agents.count * options; at < end; at++) stated[at] = 0;
    for (let speaker = 0, row = first; speaker < agents.count; speaker++, row += options) {
      if (plain) {
        for (let word = 0; word < words; word++) {
          for (let rest = carried[speaker * words + word]; rest !== 0; rest &= rest - 1) {
            const claim = (word << 5) + lowestBit(rest);
            stated[row + option[claim]] += weight[claim];
          }
        }
        continue;
      }
      for (let k = mentions.list(carried, speaker * words, voiced) - 1; k >= 0; k--) {
        const claim = mentions.claims[k];
        if (mentions.isStatement(speaker, turn, claim)) stated[row + option[claim]] += weight[claim];
      }
    }
  }

  private tell(snapshot: number, turn: number, agent: number): void {
    const { plan, holdings, state, trace } = this.task;
    const { firstEdge, listener } = state.graph;
    const claims = members(this.claims.subarray(snapshot * holdings.words, (snapshot + 1) * holdings.words));
    const said = { kind: "message", agent, turn, stance: this.stance[snapshot], claims } as const;
    for (let edge = firstEdge[agent]; edge < firstEdge[agent + 1]; edge++) {
      if (this.luck[edge] === CLOSED) continue;
      const lost = this.luck[edge] < this.loss;
      const time = lost ? turn : turn - this.latency * Math.log(this.speed[edge]);
      trace?.({
        ...said,
        time,
        listener: listener[edge],
        fate: lost ? "lost" : time > plan.deadline ? "late" : "delivered",
      });
    }
  }
}
