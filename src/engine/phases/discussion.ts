import { NO_ANSWER } from "../../records/task-record.js";
import { chooseStances } from "../argmax.js";
import type { Buffers } from "../buffers.js";
import { EventKind, runHooks } from "../hooks.js";
import type { DiscussionView } from "../task-view.js";
import { traceStances } from "../trace.js";
import type { Minds } from "../updates/minds.js";
import { onlyTurnsWait } from "./clock.js";
import { Hearing } from "./hearing.js";
import { Post } from "./post.js";
import type { Readings } from "./readings.js";
import type { Review } from "./review.js";

/** The turns: agents read what has arrived, revise, and speak. */
export class Discussion implements DiscussionView {
  turn = 0;
  readonly prestige: Float64Array;
  readonly support: Float64Array;
  readonly heeded: Float64Array;
  readonly post: Post;
  private readonly hearing: Hearing;

  constructor(
    private readonly task: Buffers,
    readings: Readings,
    private readonly review: Review,
    private readonly minds: Minds,
  ) {
    this.post = new Post(task, readings);
    this.hearing = new Hearing(task, this.post);
    this.prestige = task.prestige;
    this.support = this.hearing.support;
    this.heeded = this.support.slice();
  }

  messages(): number {
    return this.post.arrivals.reduce((sum, count) => sum + count, 0);
  }

  open(): void {
    const { task } = this;
    const { plan, record } = task;
    this.hearing.open();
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
    this.turn = plan.deadline;
    this.revise(plan.deadline, false);
    this.tell(plan.deadline);
  }

  takeTurn(turn: number): void {
    const { task } = this;
    this.turn = turn;
    this.review.release(turn);
    if (turn > 1) this.hearing.hear(turn);
    if (turn === 1 && this.unmoved()) this.keepFirstBeliefs();
    else this.revise(turn, turn > 1 && this.post.held);
    runHooks(task.phases.revised);
    this.tell(turn);
    if (turn === task.plan.deadline) return;
    task.record.turnStances[turn - 1].set(task.record.finalStances);
    this.minds.speak(turn);
    this.post.sendAll(turn);
    task.events.schedule(turn + 1, EventKind.turn, turn + 1);
  }

  /** No message arrives by turn 1, so the first beliefs then stand, unless a mechanism has acted or reads them. */
  private unmoved(): boolean {
    const { plan, phases, hasPanel } = this.task;
    if (hasPanel) return false;
    const { drawn, formed, voiced, revising, revised } = phases;
    const hooks = drawn.length + formed.length + voiced.length + revising.length + revised.length;
    return hooks === 0 && onlyTurnsWait(this.task) && plan.scenario.discussion.blind && plan.updates === undefined;
  }

  private heed(): Float64Array {
    this.heeded.set(this.support);
    runHooks(this.task.phases.revising);
    return this.heeded;
  }

  private revise(turn: number, exchanged: boolean): void {
    const heeded = this.task.phases.revising.length === 0 ? this.support : this.heed();
    this.minds.revise(turn, this.hearing, heeded, exchanged);
    this.keepAbstentions();
  }

  private keepFirstBeliefs(): void {
    const { record, draw } = this.task;
    chooseStances(record.firstBeliefs, draw, 1, record.finalStances);
    this.keepAbstentions();
  }

  private keepAbstentions(): void {
    const { plan, record } = this.task;
    const { firstStances, finalStances } = record;
    for (let agent = 0; plan.agents.mayAbstain && agent < firstStances.length; agent++) {
      if (firstStances[agent] === NO_ANSWER) finalStances[agent] = NO_ANSWER;
    }
  }

  private tell(turn: number): void {
    const { trace, events, record, seated } = this.task;
    if (trace !== undefined) traceStances(trace, events.now, turn, record.finalStances, seated.agents);
  }
}
