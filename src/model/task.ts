import { EventQueue } from "../kernel/event-queue.js";
import { AddressedDraw, Key } from "../kernel/key.js";
import { AS_RUN, type Intervention } from "../records/intervention.js";
import { emptyRecord, type TaskRecord } from "../records/task-record.js";
import { FeatureRow } from "./gates/gate.js";
import { Holdings } from "./holdings.js";
import { Comparator } from "./phases/comparator.js";
import { Discussion } from "./phases/discussion.js";
import { Readings } from "./phases/readings.js";
import { Review } from "./phases/review.js";
import { Voices } from "./phases/voices.js";
import type { Plan } from "./plan.js";
import { EventKind, type Handler, type Phases } from "./process.js";
import type { RoundState } from "./round-state.js";
import type { TraceEvent } from "./trace.js";

/** The buffers of one task under a plan, made once and used for every task. */
export class Task {
  readonly item = new Key();
  readonly response = new Key();
  /** Under the response key, for extensions and ties. */
  readonly draw = new AddressedDraw(this.response);
  readonly events = new EventQueue();
  readonly phases: Phases = { voiced: [], decided: [] };
  /** The handlers of the processes' kinds of event. */
  readonly handlers: Handler[] = [];
  readonly record: TaskRecord;

  /** Per agent: the mean of its signal for the truth, μ·e⁻ᵈ. */
  readonly means: Float64Array;
  /** Agent by option: ℓ. */
  readonly likelihoods: Float64Array;
  /** Agent by option: the log-odds that each now states. */
  readonly beliefs: Float64Array;
  /** The claims before the current gate. */
  readonly candidates: Int32Array;
  readonly claimView: FeatureRow;

  readonly holdings: Holdings;
  readonly readings: Readings;
  readonly voices: Voices;
  readonly review: Review;
  readonly discussion: Discussion;
  readonly comparator: Comparator;

  state!: RoundState;
  intervention: Intervention = AS_RUN;
  /** Set it to be told every event. */
  trace: ((event: TraceEvent) => void) | undefined = undefined;

  constructor(readonly plan: Plan) {
    const cells = plan.agents.count * plan.options;
    const record = emptyRecord(plan.layout);
    const talks = plan.network.edges > 0;
    // Where nobody hears anybody, first thoughts are final.
    this.record = { ...record, finalStances: talks ? record.finalStances : record.firstStances };
    this.beliefs = talks ? new Float64Array(cells) : record.firstBeliefs;
    this.means = plan.agents.strength.slice(0, plan.agents.count);
    const statesLikelihood = plan.slots.count === 0 && plan.agents.overconfidence.every((scale) => scale === 1);
    this.likelihoods = statesLikelihood ? record.firstBeliefs : new Float64Array(cells);
    this.candidates = new Int32Array(plan.slots.count);
    this.claimView = new FeatureRow(record.claims.features, plan.features.names.length);
    this.holdings = new Holdings(plan, record.claims);
    this.readings = new Readings(this);
    this.voices = new Voices(this);
    this.review = new Review(this);
    this.discussion = new Discussion(this);
    this.comparator = new Comparator(this);
    const firstKind = Object.keys(EventKind).length;
    this.handlers.length = firstKind;
    for (const process of plan.processes) process.attach(this.phases, (handler) => this.handlers.push(handler) - 1);
  }
}
