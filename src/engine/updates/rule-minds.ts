import { NO_ANSWER } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import { abstains } from "../abstention.js";
import type { Buffers } from "../buffers.js";
import { Answer } from "./answer.js";
import type { Updates } from "./compile.js";
import { Inboxes } from "./inboxes.js";
import type { Heard, Minds, ReadingsEdit } from "./minds.js";
import type { Statement } from "./rule.js";
import { StancePicker } from "./stance-picker.js";

const NO_MEMORY = new Float64Array(0);

/**
 * Asks each agent's own rule, and keeps every answer of the task so that it can be asked again.
 *
 * The engine's turn t + 1 reads the messages of turn t, so it is the rule's turn t. The engine's turn 1, a reopening and
 * a turn that the budget cannot pay for bring no new statement. They ask the same question again, which changes the
 * answer only if the readings have changed.
 */
export class RuleMinds implements Minds {
  /** Per agent, by the rule's turn. */
  private readonly answers: Answer[][];
  /** Per agent: two answers on which `askAgain` works in alternation. */
  private readonly spare: Answer[][];
  /** The turn of the latest answers. */
  private latest = 0;
  private readonly inboxes: Inboxes;
  /** Stands for a statement's probabilities, where no rule reads them. */
  private readonly unread: Float64Array;

  constructor(
    private readonly task: Buffers,
    private readonly updates: Updates,
  ) {
    const { network, deadline, options } = task.plan;
    const picker = new StancePicker(task);
    const answers = (length: number): Answer[][] =>
      updates.rules.map((rule, agent) =>
        Array.from({ length }, (_, turn) => new Answer(task, rule, picker, updates.readsProbabilities, agent, turn)),
      );
    this.answers = answers(network.edges > 0 ? deadline : 1);
    this.spare = answers(2);
    this.inboxes = new Inboxes(task);
    this.unread = new Float64Array(options).fill(Number.NaN);
  }

  formFirst(): void {
    const { task } = this;
    const { firstBeliefs, firstStances } = task.record;
    const earlier: Statement[] = [];
    this.latest = 0;
    for (const agent of task.state.order) {
      if (task.record.asked[agent] === 0) continue;
      const answer = this.answers[agent][0];
      const { view } = answer;
      view.heard = earlier.slice();
      view.support.fill(0);
      view.audience = 0;
      for (const { stance, prestige } of earlier) {
        view.support[stance] += prestige;
        view.audience += prestige;
      }
      this.ask(answer);
      write(answer, firstBeliefs, firstStances);
      if (task.plan.scenario.discussion.blind || abstains(task, agent)) continue;
      earlier.push(this.statementOf(agent, firstBeliefs, firstStances));
    }
  }

  revise(_turn: number, heard: Heard, heeded: Float64Array, exchanged: boolean): void {
    const { plan, beliefs, record, seated } = this.task;
    this.latest += Number(exchanged);
    const step = this.latest;
    if (step > 0) this.inboxes.sort(heard.latest);
    for (let place = 0; place < seated.agents.length; place++) {
      const agent = seated.agents[place];
      const answer = this.answers[agent][step];
      const { view } = answer;
      const row = agent * plan.options;
      if (exchanged) {
        view.stance = record.finalStances[agent];
        copyRow(beliefs, row, view.logOdds);
      }
      if (step > 0) {
        const statements = this.inboxes.of(agent, this.answers[agent][0].view.heard);
        view.heard = discounted(statements, heard.support, heeded, row);
        copyRow(heeded, row, view.support);
        view.audience = heard.audience[agent];
      }
      // A rule gives the same answer to the same question, so a first answer stands if nothing new has been read.
      if (step > 0 || !answer.isCurrent()) this.ask(answer);
      write(answer, beliefs, record.finalStances);
    }
  }

  speak(turn: number): void {
    const { beliefs, record, seated } = this.task;
    const { length } = this.answers;
    for (const agent of seated.agents)
      this.inboxes.said[turn * length + agent] = this.statementOf(agent, beliefs, record.finalStances);
  }

  askAgain(agent: number, edit: ReadingsEdit | undefined, since: "first" | "latest", logOdds: Float64Array): number {
    if (this.task.record.asked[agent] === 0) {
      logOdds.fill(0);
      return NO_ANSWER;
    }
    const answers = this.answers[agent];
    const last = this.latest;
    const from = since === "first" ? 0 : last;
    let before = from > 0 ? answers[from - 1] : undefined;
    for (let turn = from; turn <= last; turn++) {
      const again = this.spare[agent][turn % 2];
      const { view } = again;
      again.copyView(answers[turn], edit);
      // Its own past is the one that the edited readings would have given it.
      if (before && turn > from) {
        view.logOdds.set(before.out.logOdds);
        if (view.stance !== NO_ANSWER) view.stance = before.stance;
      }
      again.ask(before?.out.notes);
      before = again;
    }
    const { out, stance } = before as Answer;
    logOdds.set(out.logOdds);
    return out.noise > 0 || out.truthWeight !== 0 || out.stance !== NO_ANSWER ? stance : NO_ANSWER;
  }

  /** Lets each rule learn from the task that has just ended. */
  learn(memories: readonly Float64Array[]): void {
    const { finalStances } = this.task.record;
    for (const agent of this.task.seated.agents) {
      const { view, out } = this.answers[agent][this.latest];
      this.updates.rules[agent].learn?.(memories[agent], view, { ...out, stance: finalStances[agent] });
    }
  }

  private ask(answer: Answer): void {
    const { state, address, record } = this.task;
    const { view } = answer;
    const { agent, turn } = view;
    answer.observe();
    view.round = address.round;
    view.accuracies = this.updates.accuracies[record.domain];
    view.memory = state.memories[agent] ?? NO_MEMORY;
    answer.ask(turn > 0 ? this.answers[agent][turn - 1].out.notes : undefined);
  }

  private statementOf(speaker: number, beliefs: Float64Array, stances: Int32Array): Statement {
    const { readsProbabilities } = this.updates;
    const probabilities = readsProbabilities ? new Float64Array(this.unread.length) : this.unread;
    if (readsProbabilities) softmax(beliefs, speaker * probabilities.length, probabilities);
    const prestige = this.task.prestige[speaker];
    return { speaker, turn: this.latest, stance: stances[speaker], probabilities, prestige };
  }
}

function write({ view: { agent }, out, stance }: Answer, beliefs: Float64Array, stances: Int32Array): void {
  beliefs.set(out.logOdds, agent * out.logOdds.length);
  stances[agent] = stance;
}

function copyRow(rows: Float64Array, from: number, out: Float64Array): void {
  for (let k = 0; k < out.length; k++) out[k] = rows[from + k];
}

/** The statements as mechanisms have discounted their stances. One that is not heeded at all is left out. */
function discounted(statements: Statement[], support: Float64Array, heeded: Float64Array, row: number): Statement[] {
  if (heeded === support) return statements;
  return statements.flatMap((statement) => {
    const at = row + statement.stance;
    if (heeded[at] === support[at]) return [statement];
    return heeded[at] === 0 ? [] : [{ ...statement, prestige: (statement.prestige * heeded[at]) / support[at] }];
  });
}
