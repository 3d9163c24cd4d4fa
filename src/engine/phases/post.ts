import { lowestBit, members } from "../../kernel/bits.js";
import { streamBits, unitInterval } from "../../kernel/hash.js";
import { NO_ANSWER } from "../../records/task-record.js";
import type { Buffers } from "../buffers.js";
import { Purpose } from "../purpose.js";
import { chancesOfWaiting } from "./clock.js";
import { DelayedMessages } from "./delayed-messages.js";
import { EdgeList } from "./edge-list.js";
import { Mentions } from "./mentions.js";
import type { Readings } from "./readings.js";
import { Rewirer } from "./rewirer.js";

/** Replaces the loss draw of an edge that is not in use. It is below any chance of loss, so the message is dropped. */
const CLOSED = -1;
/** Replaces the delay draw of a lost message. Smaller draws mean longer delays, so this one never arrives. */
const NEVER = -1;
const { latency: LATENCY } = Purpose;
const NO_GRAPH = { firstEdge: new Int32Array(1), listener: new Int32Array(0), route: new Int32Array(0) };

/**
 * Messages in flight. Messages are read only as a turn opens, so none needs an event of its own. Each turn goes
 * through the graph's edges, and sets aside the few messages that are still on their way.
 */
export class Post {
  readonly mentions: Mentions;
  /** Whether anybody needs to know how often origins are stated. */
  readonly countsCopies: boolean;
  /** A snapshot is what one speaker sends in one turn, numbered turn × agents + speaker. Turn 0 is the first stances. */
  readonly stance: Int32Array;
  /** Per snapshot: its claims, as a bit set of `holdings.words` 32-bit words. */
  readonly claims: Int32Array;
  /** Snapshot by option: the weight of the statements in it. */
  readonly stated: Float64Array;
  /** Per snapshot: 1 if it holds any claim. */
  readonly hasClaims: Int32Array;
  /** Per snapshot: how many of its messages arrive in time, once the next turn has come. A post on a board is one. */
  readonly arrivals: Int32Array;

  /** Whether the turn last sent was paid for. If not, nobody is asked to answer again. */
  held = false;
  readonly delayed: DelayedMessages;
  edgeList: EdgeList;
  /** Per edge, for the turn last sent: the uniform draw behind a message's delay, or `NEVER`. */
  delayDraw = new Float64Array(0);
  /** Entry k is the chance that a message takes longer than k + 1 turns. */
  readonly slower: Float64Array;

  /** Per edge, for the turn being sent: the uniform draw behind a message's loss. */
  private lossDraw = new Float64Array(0);
  /** Per edge: the stream of its delay draws. */
  private streams = new Int32Array(0);
  /** Whether some `delayDraw` is `NEVER`. */
  private stopped = false;
  private readonly latency: number;
  private readonly loss: number;
  private readonly price: number;
  private readonly stancesFrom: number;
  private readonly rewirer: Rewirer | undefined;
  /** Per edge, for the turn being sent, if the graph is rewired. */
  private inUse = new Uint8Array(0);

  constructor(
    private readonly task: Buffers,
    private readonly readings: Readings,
  ) {
    const { agents, options, deadline, network, scenario, slots } = task.plan;
    const snapshots = network.edges > 0 ? deadline * agents.count : 0;
    this.mentions = new Mentions(task);
    this.stance = new Int32Array(snapshots);
    this.claims = new Int32Array(snapshots * task.holdings.words);
    this.stated = new Float64Array(snapshots * options);
    this.hasClaims = new Int32Array(snapshots);
    this.arrivals = new Int32Array(snapshots);
    this.edgeList = new EdgeList(NO_GRAPH, new Int32Array(0), network.board);
    this.delayed = new DelayedMessages(deadline);
    this.latency = scenario.discussion.latency;
    this.loss = scenario.discussion.loss;
    this.price = scenario.costs.message;
    this.slower = chancesOfWaiting(this.latency, deadline);
    this.countsCopies =
      slots.count > 0 &&
      (agents.copyWeight.some((weight) => weight > 0) ||
        task.plan.updates !== undefined ||
        task.plan.needs.has("beliefs"));
    this.stancesFrom = scenario.discussion.stances ? scenario.discussion.shareFrom : deadline;
    this.rewirer = network.rewiring && new Rewirer(task, network.rewiring);
  }

  open(): void {
    const { graph, order } = this.task.state;
    if (graph !== this.edgeList.graph || order !== this.edgeList.order)
      this.edgeList = new EdgeList(graph, order, this.task.plan.network.board);
    if (this.task.hasPanel) this.edgeList.narrow(this.task.record.asked, this.task.seated.agents);
    const edges = graph.listener.length;
    if (this.delayDraw.length < edges) {
      this.delayDraw = new Float64Array(edges).fill(1);
      this.lossDraw = new Float64Array(edges).fill(1);
      this.streams = new Int32Array(edges);
      this.inUse = new Uint8Array(edges);
    }
    if (this.countsCopies) this.stated.fill(0);
    this.delayed.open(this.latency > 0 ? edges * (this.task.plan.deadline - 1) : 0);
  }

  /** Every agent sends each listener its stance and the claims it carries. Each listener is paid to answer again. */
  sendAll(turn: number): void {
    const { response, state } = this.task;
    if (this.latency > 0) this.drawDelays(turn);
    else if (this.stopped) this.delayDraw.fill(1);
    this.stopped = false;
    if (this.loss > 0) response.fillUniforms(Purpose.messageLoss, state.graph.route, turn, this.lossDraw);
    if (this.rewirer !== undefined) this.rewire(this.rewirer, turn);
    if (this.loss > 0 || this.rewirer !== undefined) this.lose();
    this.takeSnapshots(turn);
    if (this.countsCopies) this.weighSnapshots(turn);
    this.pay(turn);
  }

  /** Sets aside the last turn's messages on the first `count` of `edges`, which have not arrived by this `turn`. */
  delay(turn: number, edges: Int32Array, count: number): void {
    const { slower, arrivals, delayed } = this;
    const { agents, network } = this.task.plan;
    const first = (turn - 1) * agents.count;
    const tooSlow = slower[slower.length - turn];
    delayed.openTurn(turn);
    for (let k = 0; k < count; k++) {
      const edge = edges[k];
      const delayDraw = this.delayDraw[edge];
      const snapshot = first + this.edgeList.speaker[edge];
      if (delayDraw < tooSlow) {
        arrivals[snapshot]--;
        continue;
      }
      let missed = 1;
      while (delayDraw < slower[missed]) missed++;
      delayed.file(turn + missed, edge, snapshot);
    }
    for (let at = first; network.board && at < first + agents.count; at++) arrivals[at] = +(arrivals[at] > 0);
  }

  /** The same draws as `fillUniforms`, with each edge's stream found once a task. */
  private drawDelays(turn: number): void {
    const { streams, delayDraw } = this;
    const { response, state } = this.task;
    const { route } = state.graph;
    const { salt } = response;
    if (turn === 1)
      for (let edge = 0; edge < route.length; edge++) streams[edge] = response.stream(LATENCY, route[edge]);
    for (let edge = 0; edge < route.length; edge++)
      delayDraw[edge] = unitInterval(streamBits(streams[edge], salt, turn));
  }

  /** A turn is paid for whole or not held, since any part of it would favour some speakers over others. */
  private pay(turn: number): void {
    const { task, rewirer, edgeList } = this;
    const rewired = rewirer !== undefined && !task.plan.network.board;
    const messages = rewired ? rewirer.hearers.reduce((sum, count) => sum + count) : edgeList.messages;
    this.held = task.purse.spend(task.purse.priceOf(edgeList.listeners) + this.price * messages);
    if (!this.held) {
      this.delayDraw.fill(NEVER);
      this.stopped = true;
      // Nobody is asked again, so nobody reads the messages that are still on their way either.
      this.delayed.drop();
    } else if (task.trace !== undefined) {
      for (const speaker of task.state.order) this.tell(turn * edgeList.degree.length + speaker, turn, speaker);
    }
  }

  private lose(): void {
    const { delayDraw, lossDraw, loss } = this;
    for (let edge = 0; edge < lossDraw.length; edge++) if (lossDraw[edge] < loss) delayDraw[edge] = NEVER;
    this.stopped = true;
  }

  /** Closes the edges that this turn does not use. */
  private rewire(rewirer: Rewirer, turn: number): void {
    const { inUse, lossDraw } = this;
    rewirer.rewire(turn, inUse);
    if (this.loss === 0) lossDraw.fill(1);
    for (let edge = 0; edge < lossDraw.length; edge++) if (inUse[edge] === 0) lossDraw[edge] = CLOSED;
  }

  private takeSnapshots(turn: number): void {
    const { task, claims, stance, hasClaims, arrivals } = this;
    const { carried, words } = task.holdings;
    const { finalStances } = task.record;
    const { degree } = this.edgeList;
    const first = turn * degree.length;
    for (let speaker = 0; speaker < degree.length; speaker++) {
      stance[first + speaker] = finalStances[speaker];
      arrivals[first + speaker] = degree[speaker];
    }
    if (turn < this.stancesFrom) stance.fill(NO_ANSWER, first, first + degree.length);
    for (let word = 0; word < words; word++) {
      for (let speaker = 0, at = word, to = first * words; speaker < degree.length; speaker++, at += words) {
        const set = carried[at];
        claims[to + at] = set;
        hasClaims[first + speaker] = (word > 0 ? hasClaims[first + speaker] : 0) | +(set !== 0);
      }
    }
  }

  private weighSnapshots(turn: number): void {
    const { task, stated, mentions } = this;
    const { words, carried } = task.holdings;
    const { options, agents } = task.plan;
    const { option, weight, voiced } = task.record.claims;
    const first = turn * agents.count * options;
    // Where no origin is held twice, every claim is a statement of its own.
    if (mentions.allStated && !this.readings.shared) {
      for (let at = 0, word = 0, row = first; at < carried.length; at++) {
        for (let rest = carried[at]; rest !== 0; rest &= rest - 1) {
          const claim = (word << 5) + lowestBit(rest);
          stated[row + option[claim]] += weight[claim];
        }
        if (++word < words) continue;
        word = 0;
        row += options;
      }
      return;
    }
    for (let speaker = 0, row = first; speaker < agents.count; speaker++, row += options) {
      for (let k = mentions.list(carried, speaker * words, voiced) - 1; k >= 0; k--) {
        const claim = mentions.claims[k];
        if (mentions.isStatement(speaker, turn, claim)) stated[row + option[claim]] += weight[claim];
      }
    }
  }

  private tell(snapshot: number, turn: number, agent: number): void {
    const { plan, holdings, state, record, trace } = this.task;
    const { firstEdge, listener } = state.graph;
    const claims = members(this.claims.subarray(snapshot * holdings.words, (snapshot + 1) * holdings.words));
    const said = { kind: "message", agent, turn, stance: this.stance[snapshot], claims } as const;
    for (let edge = firstEdge[agent]; edge < firstEdge[agent + 1]; edge++) {
      if (this.lossDraw[edge] === CLOSED || !record.asked[agent] || !record.asked[listener[edge]]) continue;
      const lost = this.lossDraw[edge] < this.loss;
      const time = lost ? turn : turn - this.latency * Math.log(this.delayDraw[edge]);
      trace?.({
        ...said,
        time,
        listener: listener[edge],
        fate: lost ? "lost" : time > plan.deadline ? "late" : "delivered",
      });
    }
  }
}
