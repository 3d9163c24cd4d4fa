import { lowestBit } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { chooseStances } from "../argmax.js";
import { EventKind, runHooks } from "../process.js";
import type { Task } from "../task.js";
import { traceStances } from "../trace.js";
import { NONE, Post } from "./post.js";

/** The turns: agents read what has arrived, revise, and speak. */
export class Discussion {
  readonly post: Post;
  /** Agent by option: the prestige behind the latest stances it has heard. */
  readonly support: Float64Array;
  /** Set it to have the agents revise on something else in place of `support`. */
  heeded: ((turn: number) => Float64Array) | undefined = undefined;
  /** Per agent: the prestige of all the speakers whose stance it has heard. */
  private readonly audience: Float64Array;
  /** Per snapshot. */
  private readonly speaker: Int32Array;
  /** Per edge: the latest snapshot whose stance came along it, or `NONE`. */
  private latest = new Int32Array(0);

  constructor(private readonly task: Task) {
    const { agents, options } = task.plan;
    this.post = new Post(task);
    this.support = new Float64Array(agents.count * options);
    this.audience = new Float64Array(agents.count);
    this.speaker = this.post.stance.map((_, snapshot) => snapshot % agents.count);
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
    this.hearStances(turn);
    if (task.plan.slots.count > 0) this.hearClaims(turn);
    if (this.post.countsCopies) this.countStatements(turn);
    this.revise(turn);
    runHooks(task.phases.revised);
    this.tell(turn);
    if (turn === task.plan.deadline) return;
    this.post.sendAll(turn);
    task.events.schedule(turn + 1, EventKind.turn, turn + 1);
  }

  private hearStances(turn: number): void {
    const { post, latest, support, audience, speaker, task } = this;
    const { next, stance } = post;
    const { listener } = task.state.graph;
    const { options } = task.plan;
    for (let message = post.inbox[turn]; message !== NONE; message = next[message]) {
      const edge = post.edge[message];
      const snapshot = post.snapshot[message];
      const earlier = latest[edge];
      if (snapshot < earlier || stance[snapshot] === NO_ANSWER) continue;
      const agent = listener[edge];
      const prestige = task.prestige[speaker[snapshot]];
      if (earlier === NONE) audience[agent] += prestige;
      else support[agent * options + stance[earlier]] -= prestige;
      support[agent * options + stance[snapshot]] += prestige;
      latest[edge] = snapshot;
    }
  }

  private hearClaims(turn: number): void {
    const { post, task } = this;
    const { next, claims } = post;
    const { holdings } = task;
    const { words, carried } = holdings;
    const { listener } = task.state.graph;
    for (let message = post.inbox[turn]; message !== NONE; message = next[message]) {
      const agent = listener[post.edge[message]];
      const snapshot = post.snapshot[message];
      for (let word = 0; word < words; word++) {
        const fresh = claims[snapshot * words + word] & ~carried[agent * words + word];
        carried[agent * words + word] |= fresh;
        for (let rest = fresh; rest !== 0; rest &= rest - 1) {
          const claim = (word << 5) + lowestBit(rest);
          // A pointer adds no count, but it tells a newcomer the origin once.
          const isNew = holdings.meet(agent, claim);
          if (!post.mentions.allStated && isNew) this.followPointer(agent, snapshot, claim);
        }
      }
    }
  }

  private countStatements(turn: number): void {
    const { next, edge, snapshot, inbox, stated: sent } = this.post;
    const { stated } = this.task.holdings;
    const { listener } = this.task.state.graph;
    const { options } = this.task.plan;
    for (let message = inbox[turn]; message !== NONE; message = next[message]) {
      let from = snapshot[message] * options;
      for (let at = listener[edge[message]] * options, end = at + options; at < end; at++) stated[at] += sent[from++];
    }
  }

  private followPointer(agent: number, snapshot: number, claim: number): void {
    const turn = Math.floor(snapshot / this.task.plan.agents.count);
    if (!this.post.mentions.isStatement(this.speaker[snapshot], turn, claim)) this.task.holdings.state(agent, claim);
  }

  private revise(turn: number): void {
    const { task, audience } = this;
    const support = this.heeded === undefined ? this.support : this.heeded(turn);
    const { plan, likelihoods, beliefs, draw } = task;
    const { firstStances, finalStances } = task.record;
    const { distinct, stated } = task.holdings;
    const { options } = plan;
    const { count, conformity, overconfidence } = plan.agents;
    for (let agent = 0; agent < count; agent++) {
      const row = agent * options;
      const copies = task.copyWeights[agent];
      const pull = audience[agent] > 0 ? conformity[agent] / audience[agent] : 0;
      const scale = overconfidence[agent];
      for (let at = row; at < row + options; at++) {
        const counted = distinct[at] + copies * (stated[at] - distinct[at]);
        beliefs[at] = scale * (likelihoods[at] + counted + pull * support[at]);
      }
    }
    chooseStances(beliefs, draw, turn, finalStances);
    for (let agent = 0; plan.agents.mayAbstain && agent < count; agent++) {
      if (firstStances[agent] === NO_ANSWER) finalStances[agent] = NO_ANSWER;
    }
  }

  private tell(turn: number): void {
    const { trace, events, record } = this.task;
    if (trace !== undefined) traceStances(trace, events.now, turn, record.finalStances);
  }
}
