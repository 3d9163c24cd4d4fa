import { lowestBit } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { chooseStances } from "../argmax.js";
import { copyWeightOn } from "../copy-weight.js";
import { EventKind } from "../process.js";
import type { Task } from "../task.js";
import { traceStances } from "../trace.js";
import { NONE, Post } from "./post.js";

/** The turns: agents read what has arrived, revise, and speak. */
export class Discussion {
  readonly post: Post;
  private readonly copyWeight: Float64Array;
  /** Agent by option: the prestige behind the latest stances it has heard. */
  private readonly support: Float64Array;
  /** Per agent: the prestige of all the speakers whose stance it has heard. */
  private readonly audience: Float64Array;
  /** Per snapshot. */
  private readonly speaker: Int32Array;
  /** Per edge: the latest snapshot whose stance came along it, or `NONE`. */
  private latest = new Int32Array(0);

  constructor(private readonly task: Task) {
    const { agents, options } = task.plan;
    this.post = new Post(task);
    this.copyWeight = new Float64Array(agents.count);
    this.support = new Float64Array(agents.count * options);
    this.audience = new Float64Array(agents.count);
    this.speaker = this.post.stance.map((_, snapshot) => snapshot % agents.count);
  }

  open(): void {
    const { task, support, audience, copyWeight } = this;
    const { agents } = task.plan;
    const edges = task.state.graph.listener.length;
    if (this.latest.length < edges) this.latest = new Int32Array(edges);
    const { latest } = this;
    for (let edge = 0; edge < edges; edge++) latest[edge] = NONE;
    for (let at = 0; at < support.length; at++) support[at] = 0;
    for (let agent = 0; agent < agents.count; agent++) {
      audience[agent] = 0;
      copyWeight[agent] = copyWeightOn(task.response, agent, agents.copyWeight[agent], agents.allOrNone[agent] === 1);
    }
    this.post.open();
    task.events.schedule(1, EventKind.turn, 1);
  }

  takeTurn(turn: number): void {
    const { task } = this;
    this.hearStances(turn);
    if (task.plan.slots.count > 0) this.hearClaims(turn);
    this.revise(turn);
    if (turn === task.plan.deadline) return;
    this.post.sendAll(turn);
    task.events.schedule(turn + 1, EventKind.turn, turn + 1);
  }

  private hearStances(turn: number): void {
    const { post, latest, support, audience, speaker, task } = this;
    const { next, stance } = post;
    const { listener } = task.state.graph;
    const { options, agents } = task.plan;
    for (let message = post.inbox[turn]; message !== NONE; message = next[message]) {
      const edge = post.edge[message];
      const snapshot = post.snapshot[message];
      const earlier = latest[edge];
      if (snapshot < earlier || stance[snapshot] === NO_ANSWER) continue;
      const agent = listener[edge];
      const prestige = agents.prestige[speaker[snapshot]];
      if (earlier === NONE) audience[agent] += prestige;
      else support[agent * options + stance[earlier]] -= prestige;
      support[agent * options + stance[snapshot]] += prestige;
      latest[edge] = snapshot;
    }
  }

  private hearClaims(turn: number): void {
    const { post, task, copyWeight } = this;
    const { next, claims } = post;
    const { holdings } = task;
    const { words, carried, stated } = holdings;
    const { listener } = task.state.graph;
    const { options } = task.plan;
    for (let message = post.inbox[turn]; message !== NONE; message = next[message]) {
      const agent = listener[post.edge[message]];
      const snapshot = post.snapshot[message];
      if (copyWeight[agent] > 0) {
        for (let option = 0; option < options; option++) {
          stated[agent * options + option] += post.stated[snapshot * options + option];
        }
      }
      for (let word = 0; word < words; word++) {
        const fresh = claims[snapshot * words + word] & ~carried[agent * words + word];
        carried[agent * words + word] |= fresh;
        for (let rest = fresh; rest !== 0; rest &= rest - 1) {
          const claim = (word << 5) + lowestBit(rest);
          // A pointer adds no count, but it tells a newcomer the origin once.
          if (holdings.meet(agent, claim) && !post.mentions.allStated) this.followPointer(agent, snapshot, claim);
        }
      }
    }
  }

  private followPointer(agent: number, snapshot: number, claim: number): void {
    const turn = Math.floor(snapshot / this.task.plan.agents.count) + 1;
    if (!this.post.mentions.isStatement(this.speaker[snapshot], turn, claim)) this.task.holdings.state(agent, claim);
  }

  private revise(turn: number): void {
    const { task, support, audience, copyWeight } = this;
    const { plan, likelihoods, beliefs, draw, trace } = task;
    const { firstStances, finalStances } = task.record;
    const { distinct, stated } = task.holdings;
    const { options } = plan;
    const { count, conformity, overconfidence } = plan.agents;
    for (let agent = 0; agent < count; agent++) {
      const row = agent * options;
      const copies = copyWeight[agent];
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
    if (trace !== undefined) traceStances(trace, turn, finalStances);
  }
}
