import { lowestBit } from "../../kernel/bits.js";
import { AddressedDraw } from "../../kernel/key.js";
import { AGGREGATION, Exclusion, STAGES } from "../../records/task-record.js";
import { Votes } from "../../records/votes.js";
import { copyWeightOn } from "../copy-weight.js";
import { judge } from "../gates/checkpoint.js";
import { TaskOracle } from "../oracle.js";
import type { ComparatorView, Oracle } from "../protocols/protocol.js";
import { COMPARATOR, Purpose } from "../purpose.js";
import type { Task } from "../task.js";

/** Takes the reports, filters their claims, and asks the protocol. */
export class Comparator {
  private readonly view: ComparatorView;
  private readonly oracle: Oracle | undefined;
  private readonly reported: Int32Array;
  /** Per origin: how many statements of it survive. */
  private readonly statements: Float64Array;
  /** How many of the discussion's snapshots it reads, beside the reports. */
  private readonly logged: number;

  constructor(private readonly task: Task) {
    const { plan, record, likelihoods, beliefs } = task;
    this.view = {
      options: plan.options,
      reporters: plan.network.reporters,
      stances: record.finalStances,
      votes: plan.network.reporters.length < plan.agents.count ? new Votes(plan.options) : record.finalVotes,
      likelihoods,
      beliefs,
      evidence: new Float64Array(plan.options),
      draw: new AddressedDraw(task.response).at(Purpose.decision, 0),
    };
    this.oracle = plan.protocol.oracle ? new TaskOracle(task) : undefined;
    this.reported = new Int32Array(plan.network.reporters.length);
    this.statements = new Float64Array(plan.slots.count);
    const readsLog = plan.network.board || plan.scenario.decision.reads === "log";
    this.logged = readsLog ? task.discussion.post.arrivals.length : 0;
  }

  receiveReports(): void {
    const { task, logged } = this;
    const { candidates } = task;
    const { words, carried } = task.holdings;
    const { post } = task.discussion;
    const { reporters } = this.view;
    const { passed, exclusion } = task.record.claims;
    task.record.claims.read.fill(0);
    let count = 0;
    for (let word = 0; word < words; word++) {
      let reached = 0;
      for (let k = 0; k < reporters.length; k++) reached |= carried[reporters[k] * words + word];
      for (let snapshot = 0; snapshot < logged; snapshot++) {
        if (post.arrivals[snapshot] > 0) reached |= post.claims[snapshot * words + word];
      }
      for (; reached !== 0; reached &= reached - 1) candidates[count++] = (word << 5) + lowestBit(reached);
    }
    for (let k = judge(task, AGGREGATION, count) - 1; k >= 0; k--) {
      passed[candidates[k]] = STAGES.length;
      exclusion[candidates[k]] = Exclusion.none;
      task.record.claims.read[candidates[k]] = 1;
    }
  }

  decide(time: number): void {
    const { plan, record } = this.task;
    record.finalVotes.count(record.finalStances);
    if (this.view.votes !== record.finalVotes) this.countReporters();
    if (plan.layout.readsClaims && plan.slots.count > 0) this.weighEvidence();
    plan.protocol.decide(this.view, record, this.oracle);
    record.decidedAt = time;
  }

  private countReporters(): void {
    const { reporters, stances, votes } = this.view;
    for (let k = 0; k < reporters.length; k++) this.reported[k] = stances[reporters[k]];
    votes.count(this.reported);
  }

  private weighEvidence(): void {
    const { task, statements } = this;
    const { evidence } = this.view;
    const { origin, option, weight, passed } = task.record.claims;
    const { copyWeight, copyMode } = task.plan.scenario.decision;
    const copies = copyWeightOn(task.response, COMPARATOR, copyWeight, copyMode === "all-or-none");
    for (let row = 0; row < origin.length; row++) statements[row] = 0;
    if (copies > 0) this.countStatements();
    for (let claim = 0; claim < origin.length; claim++) {
      if (passed[claim] === STAGES.length) statements[origin[claim]] ||= 1;
    }
    for (let k = 0; k < evidence.length; k++) evidence[k] = 0;
    for (let row = 0; row < origin.length; row++) {
      if (statements[row] > 0) evidence[option[row]] += weight[row] * (1 + copies * (statements[row] - 1));
    }
  }

  private countStatements(): void {
    const { plan, holdings, discussion } = this.task;
    const { claims, arrivals } = discussion.post;
    const agents = plan.agents.count;
    for (let snapshot = 0; snapshot < this.logged; snapshot++) {
      const turn = Math.floor(snapshot / agents) + 1;
      if (arrivals[snapshot] > 0) this.read(claims, snapshot, snapshot % agents, turn, arrivals[snapshot]);
    }
    for (const reporter of this.view.reporters) this.read(holdings.carried, reporter, reporter, plan.deadline, 1);
  }

  private read(sets: Int32Array, set: number, speaker: number, turn: number, times: number): void {
    const { task, statements } = this;
    const { mentions } = task.discussion.post;
    for (let k = mentions.list(sets, set * task.holdings.words, STAGES.length) - 1; k >= 0; k--) {
      const claim = mentions.claims[k];
      const origin = task.record.claims.origin[claim];
      if (mentions.isStatement(speaker, turn, claim)) statements[origin] += times;
      else statements[origin] ||= 1;
    }
  }
}
