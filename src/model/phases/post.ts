import { lowestBit, members } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { Purpose } from "../purpose.js";
import type { Task } from "../task.js";
import { chancesOfWaiting } from "./clock.js";
import { Mentions } from "./mentions.js";
import { Stragglers } from "./stragglers.js";
import { Switchboard } from "./switchboard.js";

/** The luck of an edge that is not in use. It is below any chance of loss, so nothing goes along it. */
const CLOSED = -1;
/** The speed of a message that is lost. It is slower than any wait. */
const NEVER = -1;

/**
 * Messages in flight. Nothing reads a message before the next turn, so none needs an event of its own: that turn
 * reads them off the graph's edges, and files the few that are still on their way.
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
  /** Per snapshot: 1 if it holds any claim. */
  readonly laden: Int32Array;
  /**
   * Per snapshot: how many of its messages arrive in time. A post on a board is one message.
   * Until the next turn counts them, it is 1 if they were paid for.
   */
  readonly arrivals: Int32Array;

  readonly stragglers: Stragglers;
  /** Per edge, for the turn last sent: the uniform draw behind a message's delay, or `NEVER`. */
  speed = new Float64Array(0);
  /** Entry k is the chance that a message takes longer than k + 1 turns. */
  readonly slower: Float64Array;

  /** Per edge, for the turn being sent: the uniform draw behind a message's loss. */
  private luck = new Float64Array(0);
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
    this.laden = new Int32Array(snapshots);
    this.arrivals = new Int32Array(snapshots);
    this.stragglers = new Stragglers(deadline);
    this.latency = scenario.discussion.latency;
    this.loss = scenario.discussion.loss;
    this.price = scenario.costs.message;
    this.slower = chancesOfWaiting(this.latency, deadline);
    this.countsCopies =
      slots.count > 0 && (agents.copyWeight.some((weight) => weight > 0) || task.plan.needs.has("beliefs"));
    this.stancesFrom = scenario.discussion.stances ? scenario.discussion.shareFrom : deadline;
    this.switchboard = network.rewiring && new Switchboard(task, network.rewiring);
  }

  open(): void {
    const edges = this.task.state.graph.listener.length;
    if (this.speed.length < edges) {
      this.speed = new Float64Array(edges).fill(1);
      this.luck = new Float64Array(edges).fill(1);
      this.inUse = new Uint8Array(edges);
    }
    this.stragglers.open(this.latency > 0 ? edges * (this.task.plan.deadline - 1) : 0);
  }

  /** Every agent sends each listener its stance and the claims it carries. */
  sendAll(turn: number): void {
    const { response, state } = this.task;
    if (this.latency > 0) response.fillUniforms(Purpose.latency, state.graph.route, turn, this.speed);
    if (this.loss > 0) response.fillUniforms(Purpose.messageLoss, state.graph.route, turn, this.luck);
    if (this.switchboard !== undefined) this.rewire(this.switchboard, turn);
    if (this.loss > 0 || this.switchboard !== undefined) this.lose();
    this.takeSnapshots(turn);
    if (this.countsCopies) this.weighSnapshots(turn);
    this.pay(turn);
  }

  /** Files a message that has missed `turn`, the one after its own, and says whether it will arrive at all. */
  delay(turn: number, edge: number, snapshot: number): boolean {
    const { slower } = this;
    const speed = this.speed[edge];
    if (speed < slower[slower.length - turn]) return false;
    let missed = 1;
    while (speed < slower[missed]) missed++;
    this.stragglers.file(turn + missed, edge, snapshot);
    return true;
  }

  private pay(turn: number): void {
    const { task, arrivals, switchboard, price } = this;
    const { order, graph } = task.state;
    const { firstEdge } = graph;
    const { board } = task.plan.network;
    for (let place = 0, first = turn * order.length; place < order.length; place++) {
      const speaker = order[place];
      const sent = board ? 1 : (switchboard?.hearers[speaker] ?? firstEdge[speaker + 1] - firstEdge[speaker]);
      const paid = task.spend(price * sent);
      arrivals[first + speaker] = +paid;
      if (paid && task.trace !== undefined) this.tell(first + speaker, turn, speaker);
    }
  }

  private lose(): void {
    const { speed, luck, loss } = this;
    if (this.latency === 0) speed.fill(1);
    for (let edge = 0; edge < luck.length; edge++) if (luck[edge] < loss) speed[edge] = NEVER;
  }

  /** Closes the edges that this turn does not use. */
  private rewire(switchboard: Switchboard, turn: number): void {
    const { inUse, luck } = this;
    switchboard.rewire(turn, inUse);
    if (this.loss === 0) luck.fill(1);
    for (let edge = 0; edge < luck.length; edge++) if (inUse[edge] === 0) luck[edge] = CLOSED;
  }

  private takeSnapshots(turn: number): void {
    const { task, claims, stance, laden } = this;
    const { carried, words } = task.holdings;
    const { finalStances } = task.record;
    const shared = turn >= this.stancesFrom;
    const first = turn * finalStances.length;
    const offset = first * words;
    for (let speaker = 0, at = 0; speaker < finalStances.length; speaker++) {
      stance[first + speaker] = shared ? finalStances[speaker] : NO_ANSWER;
      let any = 0;
      for (const end = at + words; at < end; at++) {
        const word = carried[at];
        claims[offset + at] = word;
        any |= word;
      }
      laden[first + speaker] = +(any !== 0);
    }
  }

  /** Nothing reads the rows of snapshots that are not laden. */
  private weighSnapshots(turn: number): void {
    const { task, stated, mentions, laden } = this;
    const { words, carried } = task.holdings;
    const { options, agents } = task.plan;
    const { option, weight, voiced } = task.record.claims;
    // Where no origin is held twice, every claim is a statement of its own.
    const plain = mentions.allStated && !task.readings.shared;
    for (let speaker = 0, snapshot = turn * agents.count; speaker < agents.count; speaker++, snapshot++) {
      if (laden[snapshot] === 0) continue;
      const row = snapshot * options;
      for (let at = row; at < row + options; at++) stated[at] = 0;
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
