import { lowestBit } from "../../kernel/bits.js";
import { AddressedDraw } from "../../kernel/key.js";
import { AGGREGATION, Exclusion, STAGES } from "../../records/task-record.js";
import { Votes } from "../../records/votes.js";
import type { Buffers } from "../buffers.js";
import { runHooks } from "../hooks.js";
import { TaskOracle } from "../oracle.js";
import { abstaining } from "../protocols/abstention.js";
import type { ComparatorView, Oracle, Protocol } from "../protocols/protocol.js";
import { Purpose } from "../purpose.js";
import type { DecisionView } from "../task-view.js";
import type { Discussion } from "./discussion.js";
import { EvidenceWeigher } from "./evidence-weigher.js";
import { judge } from "./judge.js";
import type { Readings } from "./readings.js";
import { fitWindow } from "./window.js";

const NOBODY = new Int32Array(0);
const NO_CLAIMS: readonly number[] = [];

/** Takes the reports, filters their claims, and asks the protocol. */
export class Comparator implements DecisionView {
  readonly view: Omit<ComparatorView, "reporters"> & { reporters: Int32Array };
  private readonly chosen: Protocol;
  private readonly oracle: Oracle | undefined;
  private readonly paysAsked: boolean;
  private readonly reported: Int32Array;
  private readonly weigher: EvidenceWeigher;
  /** How many of the discussion's snapshots it reads, beside the reports. */
  private readonly logged: number;

  constructor(
    private readonly task: Buffers,
    readings: Readings,
    private readonly discussion: Discussion,
  ) {
    const { plan, record, likelihoods, beliefs } = task;
    const { reporters, board } = plan.network;
    this.view = {
      options: plan.options,
      reporters,
      stances: record.finalStances,
      votes: reporters.length < plan.agents.count ? new Votes(plan.options) : record.finalVotes,
      likelihoods,
      beliefs,
      evidence: new Float64Array(plan.options),
      dossier: record.curation.dossier,
      standing: record.curation.standing,
      draw: new AddressedDraw(task.response).at(Purpose.decision, 0),
    };
    this.chosen = abstaining(plan.protocol, plan.scenario.abstention);
    this.oracle = plan.protocol.oracle ? new TaskOracle(task, readings) : undefined;
    this.paysAsked = plan.protocol.asks !== undefined;
    this.reported = new Int32Array(reporters.length);
    this.logged = board || plan.scenario.decision.reads === "log" ? discussion.post.arrivals.length : 0;
    this.weigher = new EvidenceWeigher(task, discussion.post, this.logged);
  }

  get protocol(): Protocol {
    const { plan, intervention } = this.task;
    if (intervention.repair?.protocol === undefined) return this.chosen;
    return abstaining(plan.evidenceProtocol(), plan.scenario.abstention);
  }

  receiveReports(): void {
    const { task } = this;
    const { candidates, record } = task;
    const { passed, exclusion, read } = record.claims;
    const { open, restore, deliver } = task.intervention;
    const opened = open?.stage === AGGREGATION ? open.claims : undefined;
    const reached = this.listReached();
    const arrived = opened?.filter((claim) => candidates.subarray(0, reached).includes(claim));
    let count = judge(task, AGGREGATION, reached);
    for (const claim of arrived ?? NO_CLAIMS)
      if (!candidates.subarray(0, count).includes(claim)) candidates[count++] = claim;

    for (let claim = 0; claim < read.length; claim++) read[claim] = 0;
    for (let k = 0; k < count; k++) {
      passed[candidates[k]] = STAGES.length;
      exclusion[candidates[k]] = Exclusion.none;
      read[candidates[k]] = 1;
    }
    record.budgetAdded = false;
    const handed = deliver ?? (restore?.stage === AGGREGATION ? restore.claims : NO_CLAIMS);
    if (count > task.plan.window || handed.length > 0) fitWindow(task, count, handed);
  }

  decide(time: number, reopened: boolean): void {
    const { plan, record, phases, purse, hasPanel, seated } = this.task;
    const { protocol, view } = this;
    // The protocol sees a panel as the whole group, and so cannot take the others for agents who abstain.
    if (hasPanel) view.reporters = seated.agents;
    runHooks(phases.deciding);
    record.finalVotes.count(hasPanel ? seated.pick(record.finalStances) : record.finalStances);
    if (view.votes !== record.finalVotes) this.countReporters();
    if (protocol.readsClaims && plan.slots.count > 0) this.weigher.weigh(view.evidence);
    if (this.paysAsked && !reopened) this.payAsked();
    if (protocol.calls) purse.payCalls(protocol, view);
    protocol.decide(view, record, this.oracle);
    record.decidedAt = time;
    runHooks(phases.ruled);
    purse.decided();
  }

  weigh(evidence: Float64Array): void {
    this.weigher.weigh(evidence);
  }

  /** A vote reads no claims, so there the voters hear the claim and vote again. */
  reconsider(claim: number): void {
    const { task } = this;
    if (!task.purse.reopen(this.protocol.readsClaims ? NOBODY : task.seated.agents)) return;
    const { read } = task.record.claims;
    let count = 0;
    for (let other = 0; other < read.length; other++) if (read[other]) task.candidates[count++] = other;
    if (count >= task.plan.window) fitWindow(task, count, [claim]);
    read[claim] = 1;
    if (!this.protocol.readsClaims) this.discussion.announce(claim);
    this.decide(Math.max(task.events.now, task.record.decidedAt), true);
  }

  /** Lists in `task.candidates` the claims that came to it, and returns how many. */
  private listReached(): number {
    const { task, logged } = this;
    const { candidates } = task;
    const { words, carried } = task.holdings;
    const { post } = this.discussion;
    const { reporters } = this.view;
    const direct = task.intervention.repair?.edge;
    let count = 0;
    for (let word = 0; word < words; word++) {
      let reached = direct === undefined ? 0 : carried[direct * words + word];
      for (let k = 0; k < reporters.length; k++) reached |= carried[reporters[k] * words + word];
      for (let snapshot = 0; snapshot < logged; snapshot++) {
        if (post.arrivals[snapshot] > 0) reached |= post.claims[snapshot * words + word];
      }
      for (; reached !== 0; reached &= reached - 1) candidates[count++] = (word << 5) + lowestBit(reached);
    }
    return count;
  }

  private payAsked(): void {
    const { plan, purse } = this.task;
    purse.payAsked(plan.protocol.asks?.(this.view) ?? NOBODY);
  }

  private countReporters(): void {
    const { reporters, stances, votes } = this.view;
    for (let k = 0; k < reporters.length; k++) this.reported[k] = stances[reporters[k]];
    votes.count(this.reported);
  }
}
