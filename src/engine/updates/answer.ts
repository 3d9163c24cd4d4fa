import { NO_ANSWER } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import type { Buffers } from "../buffers.js";
import { Purpose, pairAddress } from "../purpose.js";
import { addedAlone } from "./additive.js";
import type { ReadingsEdit } from "./minds.js";
import type { Revision, UpdateRule, UpdateView } from "./rule.js";
import type { StancePicker } from "./stance-picker.js";

/** Stands for infinite log-odds, which later sums could not take. Its exponential is still a finite number. */
const CERTAIN = 700;
const NOTHING = new Float64Array(0);

type Writable<Fields> = { -readonly [Name in keyof Fields]: Fields[Name] };

/** One agent's answer at one turn: what its rule saw, and what came of it. Only `view` and `out` reach the rule. */
export class Answer {
  readonly view: Writable<UpdateView>;
  readonly out: Revision;
  stance = NO_ANSWER;
  /** The truth when it last observed, on which its stance can depend. */
  private truth = NO_ANSWER;

  constructor(
    private readonly task: Buffers,
    private readonly rule: UpdateRule,
    private readonly picker: StancePicker,
    private readonly readsProbabilities: boolean,
    agent: number,
    turn: number,
  ) {
    const { options, agents } = task.plan;
    const row = (): Float64Array => new Float64Array(options);
    this.view = {
      agent,
      turn,
      round: 0,
      signal: row(),
      origins: row(),
      repeats: row(),
      alone: row(),
      copyWeight: 0,
      conformity: agents.conformity[agent],
      overconfidence: agents.overconfidence[agent],
      accuracies: NOTHING,
      stance: NO_ANSWER,
      logOdds: row(),
      probabilities: row().fill(Number.NaN),
      heard: [],
      support: row(),
      audience: 0,
      memory: NOTHING,
    };
    this.out = {
      logOdds: row(),
      truthWeight: 0,
      noise: 0,
      stance: NO_ANSWER,
      notes: new Float64Array(rule.notes ?? 0),
    };
  }

  /** Takes the agent's signal and readings as they now stand. */
  observe(): void {
    const { view } = this;
    const { likelihoods, holdings, record } = this.task;
    const { distinct, stated } = holdings;
    const { signal, origins, repeats, alone, overconfidence } = view;
    const copyWeight = holdings.copyWeights[view.agent];
    for (let k = 0, at = view.agent * signal.length; k < signal.length; k++, at++) {
      const own = likelihoods[at];
      const met = distinct[at];
      const again = stated[at] - met;
      signal[k] = own;
      origins[k] = met;
      repeats[k] = again;
      alone[k] = addedAlone(overconfidence, own, met, again, copyWeight);
    }
    view.copyWeight = copyWeight;
    this.truth = record.truth;
  }

  /** Whether `observe` would find nothing new. */
  isCurrent(): boolean {
    const { likelihoods, holdings, record } = this.task;
    const { distinct, stated } = holdings;
    const { agent, signal, origins, repeats, copyWeight } = this.view;
    for (let k = 0, at = agent * signal.length; k < signal.length; k++, at++) {
      if (signal[k] !== likelihoods[at] || origins[k] !== distinct[at] || repeats[k] !== stated[at] - distinct[at])
        return false;
    }
    return copyWeight === holdings.copyWeights[agent] && this.truth === record.truth;
  }

  /** Takes over all that another answer's rule saw, on readings as `edit` leaves them. */
  copyView({ view: seen }: Answer, edit: ReadingsEdit | undefined): void {
    const { view } = this;
    const { origins, repeats, alone, logOdds, probabilities } = view;
    Object.assign(view, seen, { origins, repeats, alone, logOdds, probabilities });
    origins.set(seen.origins);
    repeats.set(seen.repeats);
    logOdds.set(seen.logOdds);
    edit?.(origins, repeats);
    for (let k = 0; k < alone.length; k++)
      alone[k] = addedAlone(view.overconfidence, view.signal[k], origins[k], repeats[k], view.copyWeight);
  }

  /**
   * Asks the rule, after `observe` or `copyView`. After the first answer, the view's `stance` and `logOdds` and the
   * earlier `notes` must be given.
   */
  ask(notes: Float64Array | undefined): void {
    const { view, out } = this;
    const { logOdds } = out;
    if (view.turn === 0) view.logOdds.set(view.alone);
    if (this.readsProbabilities) softmax(view.logOdds, 0, view.probabilities);
    logOdds.fill(0);
    for (let k = 0; k < out.notes.length; k++) out.notes[k] = notes ? notes[k] : 0;
    out.truthWeight = 0;
    out.noise = 0;
    out.stance = NO_ANSWER;
    this.rule.revise(view, out, this.task.draw.at(Purpose.update, pairAddress(view.turn, view.agent)));
    for (let k = 0; k < logOdds.length; k++) {
      if (!Number.isFinite(logOdds[k])) logOdds[k] = Math.sign(logOdds[k]) * CERTAIN;
    }
    this.stance = out.stance === NO_ANSWER ? this.picker.pick(out, view.turn, view.agent) : out.stance;
  }
}
