import { NO_ANSWER } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import { abstains } from "../abstention.js";
import type { Buffers } from "../buffers.js";
import { Answer } from "./answer.js";
import type { Updates } from "./compile.js";
import type { Heard, Minds, ReadingsEdit } from "./minds.js";
import type { Statement } from "./rule.js";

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
  /** By snapshot, as the post numbers them. */
  private readonly said: Statement[] = [];

  constructor(
    private readonly task: Buffers,
    private readonly updates: Updates,
  ) {
    const { network, deadline } = task.plan;
    const answers = (length: number): Answer[][] =>
      updates.rules.map((rule, agent) => Array.from({ length }, (_, turn) => new Answer(task, rule, agent, turn)));
    this.answers = answers(network.edges > 0 ? deadline : 1);
    this.spare = answers(2);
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
      this.ask(answer, firstBeliefs, firstStances);
      if (task.plan.scenario.discussion.blind || abstains(task, agent)) continue;
      earlier.push(this.statementOf(agent, firstBeliefs, firstStances));
    }
  }

  revise(_turn: number, heard: Heard, heeded: Float64Array, exchanged: boolean): void {
    const { plan, beliefs, record, seated } = this.task;
    this.latest += Number(exchanged);
    const step = this.latest;
    const inboxes = step > 0 ? this.inboxes(heard) : undefined;
    for (const agent of seated.agents) {
      const answer = this.answers[agent][step];
      const { view } = answer;
      if (exchanged) {
        view.stance = record.finalStances[agent];
        view.logOdds.set(beliefs.subarray(agent * plan.options, (agent + 1) * plan.options));
      }
      if (inboxes) {
        const row = agent * plan.options;
        view.heard = discounted(inboxes[agent], heard.support, heeded, row);
        for (let k = 0; k < plan.options; k++) view.support[k] = heeded[row + k];
        view.audience = heard.audience[agent];
      }
      this.ask(answer, beliefs, record.finalStances);
    }
  }

  speak(turn: number): void {
    const { beliefs, record, seated } = this.task;
    const { length } = this.answers;
    for (const agent of seated.agents)
      this.said[turn * length + agent] = this.statementOf(agent, beliefs, record.finalStances);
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
      again.copyView(answers[turn]);
      edit?.(view.origins, view.repeats);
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

  private ask(answer: Answer, beliefs: Float64Array, stances: Int32Array): void {
    const { plan, likelihoods, holdings, state, address, record } = this.task;
    const { view } = answer;
    const { agent, turn } = view;
    const row = agent * plan.options;
    for (let k = 0; k < plan.options; k++) {
      view.signal[k] = likelihoods[row + k];
      view.origins[k] = holdings.distinct[row + k];
      view.repeats[k] = holdings.stated[row + k] - holdings.distinct[row + k];
    }
    view.round = address.round;
    view.copyWeight = holdings.copyWeights[agent];
    view.accuracies = this.updates.accuracies[record.domain];
    view.memory = state.memories[agent] ?? NO_MEMORY;
    answer.ask(turn > 0 ? this.answers[agent][turn - 1].out.notes : undefined);
    beliefs.set(answer.out.logOdds, row);
    stances[agent] = answer.stance;
  }

  private statementOf(speaker: number, beliefs: Float64Array, stances: Int32Array): Statement {
    const probabilities = new Float64Array(this.task.plan.options);
    softmax(beliefs, speaker * probabilities.length, probabilities);
    const prestige = this.task.prestige[speaker];
    return { speaker, turn: this.latest, stance: stances[speaker], probabilities, prestige };
  }

  /** Per agent: the latest statement of each speaker who has reached it, in the order in which they were made. */
  private inboxes({ latest }: Heard): Statement[][] {
    const { order, graph } = this.task.state;
    const { firstEdge, listener } = graph;
    const inboxes = this.answers.map((): { snapshot: number; statement: Statement }[] => []);
    for (const speaker of order) {
      if (this.task.record.asked[speaker] === 0) continue;
      for (let edge = firstEdge[speaker]; edge < firstEdge[speaker + 1]; edge++) {
        const snapshot = latest[edge];
        if (snapshot >= order.length) inboxes[listener[edge]].push({ snapshot, statement: this.said[snapshot] });
      }
    }
    const turnOf = ({ snapshot }: { snapshot: number }): number => Math.floor(snapshot / order.length);
    return inboxes.map((inbox, agent) => {
      const messages = inbox.sort((a, b) => turnOf(a) - turnOf(b)).map(({ statement }) => statement);
      // A first answer that it heard stands until a message from the same speaker replaces it.
      const { heard } = this.answers[agent][0].view;
      if (heard.length === 0) return messages;
      const replaced = new Set(messages.map(({ speaker }) => speaker));
      return [...heard.filter(({ speaker }) => !replaced.has(speaker)), ...messages];
    });
  }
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
