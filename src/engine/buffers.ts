import { EventQueue } from "../kernel/event-queue.js";
import { AddressedDraw, Key } from "../kernel/key.js";
import { AskedList } from "../records/asked.js";
import { AS_RUN, type Intervention } from "../records/intervention.js";
import { emptyRecord, type TaskRecord } from "../records/task-record.js";
import type { Address } from "./address.js";
import type { Checkpoint } from "./gates/gate.js";
import { FeatureRow } from "./gates/gate.js";
import { Holdings } from "./holdings.js";
import { EventKind, type Phases } from "./hooks.js";
import type { Plan } from "./plan.js";
import { Purse } from "./purse.js";
import type { RoundState } from "./round-state.js";
import type { TraceEvent } from "./trace.js";

/** The data that the phases of a task share. It is made once for a plan, and used for every task. */
export class Buffers {
  readonly item = new Key();
  readonly response = new Key();
  readonly draw = new AddressedDraw(this.response);
  readonly events = new EventQueue();
  readonly phases: Phases = {
    sourced: [],
    drawn: [],
    formed: [],
    voiced: [],
    revising: [],
    revised: [],
    reported: [],
    deciding: [],
    ruled: [],
    decided: [],
    closed: [],
  };
  /** The handlers of the mechanisms' events, by kind. The built-in kinds' places stay empty. */
  readonly handlers = new Array<(subject: number) => void>(Object.keys(EventKind).length);
  readonly record: TaskRecord;
  /** Whether a task may ask only some of the agents. */
  readonly hasPanel: boolean;
  /** Those who are asked, once the `drawn` hooks have run. */
  readonly seated: AskedList;

  readonly means: Float64Array;
  readonly likelihoods: Float64Array;
  readonly beliefs: Float64Array;
  /** Per agent, for this task. */
  readonly prestige: Float64Array;
  /** Per stage, as they stand on this task. */
  readonly checkpoints: (Checkpoint | undefined)[];
  /** The claims before the current gate. */
  readonly candidates: Int32Array;
  readonly claimView: FeatureRow;

  readonly purse: Purse;
  readonly holdings: Holdings;

  /** `runTask` sets both. They start as placeholders, so that V8 sees one shape of object throughout. */
  state: RoundState = undefined as never;
  address: Address = undefined as never;
  intervention: Intervention = AS_RUN;
  /** Set it to be told every event. */
  trace: ((event: TraceEvent) => void) | undefined = undefined;

  constructor(readonly plan: Plan) {
    const { agents, slots, revises } = plan;
    const cells = agents.count * plan.options;
    const record = emptyRecord(plan.layout, revises, plan.network.edges > 0);
    this.record = record;
    this.hasPanel = plan.layout.panel === true;
    this.seated = new AskedList(agents.count);
    // Where nothing can change a mind, the first beliefs are the final ones, and one buffer holds both.
    this.beliefs = revises ? new Float64Array(cells) : record.firstBeliefs;
    const signalAlone = slots.count === 0 && plan.scenario.discussion.blind && plan.updates === undefined;
    const plain = signalAlone && agents.overconfidence.every((by) => by === 1);
    this.likelihoods = plain ? record.firstBeliefs : new Float64Array(cells);
    this.means = agents.strength.slice(0, agents.count);
    this.prestige = agents.prestige.slice();
    this.checkpoints = [...plan.checkpoints];
    this.candidates = new Int32Array(slots.count);
    this.claimView = new FeatureRow(record.claims.features, plan.features.names.length);
    this.purse = new Purse(plan, record);
    this.holdings = new Holdings(plan, record.claims);
  }

  /** Takes up an intervention. Those that act within a phase are read there. */
  intervene(intervention: Intervention): void {
    const { plan, record, prestige, checkpoints } = this;
    const { relabel, repair } = intervention;
    this.intervention = intervention;
    // Replays change it at every task, and on so few numbers a loop beats `fill` and `set`.
    for (let option = 0; option < record.logOdds.length; option++) record.logOdds[option] = 0;
    for (let agent = 0; agent < prestige.length; agent++) prestige[agent] = plan.agents.prestige[agent];
    if (relabel) prestige[relabel.agent] = plan.channels[relabel.channel];
    for (let stage = 0; stage < checkpoints.length; stage++) {
      checkpoints[stage] = repair?.gate === stage ? undefined : plan.checkpoints[stage];
    }
  }
}
