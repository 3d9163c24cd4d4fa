import { lowestBit } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { chooseStances } from "../argmax.js";
import { EventKind, runHooks } from "../process.js";
import type { Task } from "../task.js";
import { traceStances } from "../trace.js";
import { onlyTurnsWait } from "./clock.js";
import { Post } from "./post.js";
import { NONE } from "./stragglers.js";

/** The turns: agents read what has arrived, revise, and speak. */
export class Discussion {
  readonly post: Post;
  /** Agent by option: the prestige behind the latest stances it has heard. */
  readonly support: Float64Array;
  /** Set it to have the agents revise on something else in place of `support`. */
  heeded: ((turn: number) => Float64Array) | undefined = undefined;
  /** Per agent: the prestige of all the speakers whose stance it has heard. */
  private readonly audience: Float64Array;
  /** Per edge: the latest snapshot whose stance came along it, or `NONE`. */
  private latest = new Int32Array(0);
  /** The messages of this turn that bring claims: who hears each, and its snapshot. */
  private hearer = new Int32Array(0);
  private heard = new Int32Array(0);

  constructor(private readonly task: Task) {
    const { agents, options } = task.plan;
    this.post = new Post(task);
    this.support = new Float64Array(agents.count * options);
    this.audience = new Float64Array(agents.count);
  }

  open(): void {
    const { task, support, audience } = this;
    const { plan, record } = task;
    const edges = task.state.graph.listener.length;
    if (this.latest.length < edges) this.latest = new Int32Array(edges);
    const { latest } = this;
    for (let edge = 0; edge < edges; edge++) latest[edge] = NONE;
    for (let at = 0; at < support.length; at++) support[at] = 0;
    for (let agent = 0; agent < audience.length; agent++) audience[agent] = 0;
    if (!plan.scenario.discussion.blind) this.recallFirstStances();
    if (plan.network.edges > 0) {
      this.post.open();
      if (this.heard.length < edges * plan.deadline) {
        this.hearer = new Int32Array(edges * plan.deadline);
        this.heard = new Int32Array(edges * plan.deadline);
      }
      task.events.schedule(1, EventKind.turn, 1);
    } else {
      record.finalStances.set(record.firstStances);
      task.beliefs.set(record.firstBeliefs);
    }
  }

  /** Everyone hears one statement of a claim, and revises. */
  announce(claim: number): void {
    const { plan, holdings } = this.task;
    const repeats = plan.scenario.discussion.rule === "restate";
    for (let agent = 0; agent < plan.agents.count; agent++) {
      if (holdings.meet(agent, claim) || repeats) holdings.state(agent, claim);
    }
    this.revise(plan.deadline);
    this.tell(plan.deadline);
  }

  /** A first stance that was heard stands until a message from the same speaker replaces it. */
  private recallFirstStances(): void {
    const { task, support, audience, latest } = this;
    const { options } = task.plan;
    const { order, graph } = task.state;
    const heard = new Float64Array(options);
    const waiting = new Set(order);
    let total = 0;
    for (const agent of order) {
      const stance = task.record.firstStances[agent];
      support.set(heard, agent * options);
      audience[agent] = total;
      waiting.delete(agent);
      if (stance === NO_ANSWER) continue;
      heard[stance] += task.prestige[agent];
      total += task.prestige[agent];
      for (let edge = graph.firstEdge[agent]; edge < graph.firstEdge[agent + 1]; edge++) {
        this.post.stance[agent] = stance;
        if (waiting.has(graph.listener[edge])) latest[edge] = agent;
      }
    }
  }

  takeTurn(turn: number): void {
    const { task } = this;
    task.review.release(turn);
    if (turn > 1) this.hear(turn);
    if (turn === 1 && this.unmoved()) this.takeStances(task.record.firstBeliefs, turn);
    else this.revise(turn);
    runHooks(task.phases.revised);
    this.tell(turn);
    if (turn === task.plan.deadline) return;
    this.post.sendAll(turn);
    task.events.schedule(turn + 1, EventKind.turn, turn + 1);
  }

  /** The newest messages come first. Sums are rounded as they go, so seeded output rests on this order. */
  private hear(turn: number): void {
    const laden = this.hearStragglers(turn, this.hearLastTurn(turn));
    this.hearClaims(laden);
    if (this.post.countsCopies) this.countStatements(laden);
  }

  /** Takes in the stances that were sent at the last turn. Lists the messages with claims, and returns how many. */
  private hearLastTurn(turn: number): number {
    const { post, hearer, heard, task } = this;
    const { stance, laden, arrivals, speed } = post;
    const { order, graph } = task.state;
    const { firstEdge, listener } = graph;
    const { board } = task.plan.network;
    const tooSlow = post.slower[0];
    post.stragglers.openTurn(turn);
    let count = 0;
    for (let place = order.length - 1, first = (turn - 1) * order.length; place >= 0; place--) {
      const speaker = order[place];
      const snapshot = first + speaker;
      if (arrivals[snapshot] === 0) continue;
      const said = stance[snapshot];
      const prestige = task.prestige[speaker];
      const hasClaims = laden[snapshot];
      let arriving = 0;
      for (let edge = firstEdge[speaker + 1] - 1, end = firstEdge[speaker]; edge >= end; edge--) {
        if (speed[edge] < tooSlow) {
          arriving += +post.delay(turn, edge, snapshot);
          continue;
        }
        arriving++;
        const agent = listener[edge];
        hearer[count] = agent;
        heard[count] = snapshot;
        count += hasClaims;
        if (said !== NO_ANSWER) this.hearStance(agent, edge, snapshot, said, prestige);
      }
      arrivals[snapshot] = board ? +(arriving > 0) : arriving;
    }
    return count;
  }

  /** The same for older messages, after the `listed` ones. One that was overtaken brings its claims but no stance. */
  private hearStragglers(turn: number, listed: number): number {
    const { stragglers, stance, laden } = this.post;
    const { state, prestige } = this.task;
    let count = listed;
    for (let message = stragglers.next[turn]; message !== NONE; message = stragglers.next[message]) {
      const edge = stragglers.edge[message];
      const snapshot = stragglers.snapshot[message];
      const agent = state.graph.listener[edge];
      this.hearer[count] = agent;
      this.heard[count] = snapshot;
      count += laden[snapshot];
      if (snapshot < this.latest[edge] || stance[snapshot] === NO_ANSWER) continue;
      this.hearStance(agent, edge, snapshot, stance[snapshot], prestige[snapshot % prestige.length]);
    }
    return count;
  }

  private hearStance(agent: number, edge: number, snapshot: number, said: number, prestige: number): void {
    const { latest, support } = this;
    const row = agent * this.task.plan.options;
    const earlier = latest[edge];
    if (earlier === NONE) this.audience[agent] += prestige;
    else support[row + this.post.stance[earlier]] -= prestige;
    support[row + said] += prestige;
    latest[edge] = snapshot;
  }

  private hearClaims(count: number): void {
    const { post, hearer, heard } = this;
    const { claims } = post;
    const { allStated } = post.mentions;
    const { holdings } = this.task;
    const { words, carried } = holdings;
    for (let k = 0; k < count; k++) {
      const agent = hearer[k];
      const snapshot = heard[k];
      for (let word = 0, from = snapshot * words, to = agent * words; word < words; word++, from++, to++) {
        const fresh = claims[from] & ~carried[to];
        if (fresh === 0) continue;
        carried[to] |= fresh;
        for (let rest = fresh; rest !== 0; rest &= rest - 1) {
          const claim = (word << 5) + lowestBit(rest);
          // A pointer adds no count, but it tells a newcomer the origin once.
          const isNew = holdings.meet(agent, claim);
          if (!allStated && isNew) this.followPointer(agent, snapshot, claim);
        }
      }
    }
  }

  private countStatements(count: number): void {
    const { hearer, heard } = this;
    const { stated: sent } = this.post;
    const { stated } = this.task.holdings;
    const { options } = this.task.plan;
    for (let k = 0; k < count; k++) {
      const from = heard[k] * options;
      const to = hearer[k] * options;
      // The first four options are written out: a loop that short costs V8 more to enter than to run.
      stated[to] += sent[from];
      stated[to + 1] += sent[from + 1];
      if (options > 2) stated[to + 2] += sent[from + 2];
      if (options > 3) stated[to + 3] += sent[from + 3];
      for (let option = 4; option < options; option++) stated[to + option] += sent[from + option];
    }
  }

  private followPointer(agent: number, snapshot: number, claim: number): void {
    const { count } = this.task.plan.agents;
    const turn = Math.floor(snapshot / count);
    if (!this.post.mentions.isStatement(snapshot % count, turn, claim)) this.task.holdings.state(agent, claim);
  }

  /** No message arrives by turn 1, so the first beliefs then stand, unless a process has acted or reads them. */
  private unmoved(): boolean {
    const { plan, phases } = this.task;
    const hooks = phases.drawn.length + phases.formed.length + phases.voiced.length + phases.revised.length;
    return hooks === 0 && onlyTurnsWait(this.task) && this.heeded === undefined && plan.scenario.discussion.blind;
  }

  private revise(turn: number): void {
    const { task, audience } = this;
    const support = this.heeded === undefined ? this.support : this.heeded(turn);
    const { plan, likelihoods, beliefs, copyWeights } = task;
    const { distinct, stated } = task.holdings;
    const { options } = plan;
    const { count, conformity, overconfidence } = plan.agents;
    for (let agent = 0, at = 0; agent < count; agent++) {
      const copies = copyWeights[agent];
      const heard = audience[agent];
      const pull = heard > 0 ? conformity[agent] / heard : 0;
      const scale = overconfidence[agent];
      for (const end = at + options; at < end; at++) {
        const once = distinct[at];
        const counted = once + copies * (stated[at] - once);
        beliefs[at] = scale * (likelihoods[at] + counted + pull * support[at]);
      }
    }
    this.takeStances(beliefs, turn);
  }

  private takeStances(beliefs: Float64Array, turn: number): void {
    const { plan, record, draw } = this.task;
    const { firstStances, finalStances } = record;
    chooseStances(beliefs, draw, turn, finalStances);
    for (let agent = 0; plan.agents.mayAbstain && agent < firstStances.length; agent++) {
      if (firstStances[agent] === NO_ANSWER) finalStances[agent] = NO_ANSWER;
    }
  }

  private tell(turn: number): void {
    const { trace, events, record } = this.task;
    if (trace !== undefined) traceStances(trace, events.now, turn, record.finalStances);
  }
}
