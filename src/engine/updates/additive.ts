import { NO_ANSWER } from "../../records/task-record.js";
import { DEFAULT_UPDATE } from "../../scenario/conditions.js";
import { abstains } from "../abstention.js";
import { argmax, chooseStances, stanceOf } from "../argmax.js";
import type { Buffers } from "../buffers.js";
import { Purpose } from "../purpose.js";
import type { Heard, Minds, ReadingsEdit } from "./minds.js";
import type { UpdateExtension } from "./rule.js";

/** The default rule, for one option. */
const added = (scale: number, signal: number, origins: number, repeats: number, copies: number, push: number): number =>
  scale * (signal + (origins + copies * repeats) + push);
const pullOf = (conformity: number, audience: number): number => (audience > 0 ? conformity / audience : 0);

/** The log-odds of one option for an agent who has heard nobody. */
export function addedAlone(scale: number, signal: number, origins: number, repeats: number, copies: number): number {
  return added(scale, signal, origins, repeats, copies, 0);
}

export const additive: UpdateExtension = {
  kind: "update",
  name: DEFAULT_UPDATE,
  description:
    "Adds its signal, its pieces of evidence, and `conformity` times the share of those heard who hold each option",
  compile: () => ({
    revise({ signal, origins, repeats, support, audience, conformity, copyWeight, overconfidence }, { logOdds }): void {
      const pull = pullOf(conformity, audience);
      for (let k = 0; k < logOdds.length; k++)
        logOdds[k] = added(overconfidence, signal[k], origins[k], repeats[k], copyWeight, pull * support[k]);
    },
  }),
};

/** The default rule for all the agents at once. It keeps no past and builds no views, and so is much faster. */
export class AdditiveMinds implements Minds {
  /** What each agent had heard at its first answer, and at its latest. */
  private readonly first: Pick<Heard, "support" | "audience">;
  private support: Float64Array;
  private audience: Float64Array;
  /** Working space for one agent, by option. */
  private readonly answer: Float64Array;
  private readonly earlier: Float64Array;
  private readonly origins: Float64Array;
  private readonly repeats: Float64Array;

  constructor(private readonly task: Buffers) {
    const { agents, options } = task.plan;
    this.support = new Float64Array(agents.count * options);
    this.audience = new Float64Array(agents.count);
    this.first = { support: this.support, audience: this.audience };
    this.answer = new Float64Array(options);
    this.earlier = new Float64Array(options);
    this.origins = new Float64Array(options);
    this.repeats = new Float64Array(options);
  }

  formFirst(): void {
    const { task, first } = this;
    const { firstBeliefs, firstStances } = task.record;
    if (this.audience !== first.audience) {
      this.support = first.support;
      this.audience = first.audience;
    }
    if (!task.plan.scenario.discussion.blind) {
      this.answerInOrder();
      return;
    }
    if (task.hasPanel) {
      this.answerOnPanel(0, firstBeliefs, firstStances);
      return;
    }
    if (firstBeliefs !== task.likelihoods) this.addAll(firstBeliefs);
    chooseStances(firstBeliefs, task.draw, 0, firstStances);
  }

  revise(turn: number, { audience }: Heard, heeded: Float64Array): void {
    const { beliefs, draw, record } = this.task;
    if (this.support !== heeded) {
      this.support = heeded;
      this.audience = audience;
    }
    if (this.task.hasPanel) {
      this.answerOnPanel(turn, beliefs, record.finalStances);
      return;
    }
    this.addAll(beliefs);
    chooseStances(beliefs, draw, turn, record.finalStances);
  }

  speak(): void {
    // This rule hears stances alone, and the post carries those.
  }

  askAgain(agent: number, edit: ReadingsEdit | undefined, _since: unknown, logOdds: Float64Array): number {
    this.addOne(agent, edit, logOdds);
    return NO_ANSWER;
  }

  /** Only those who are asked answer. */
  private answerOnPanel(turn: number, beliefs: Float64Array, stances: Int32Array): void {
    const { answer } = this;
    const { plan, seated, likelihoods, draw } = this.task;
    const { options } = plan;
    for (let place = 0; place < seated.agents.length; place++) {
      const agent = seated.agents[place];
      // Where the signal is the whole belief, one buffer holds both.
      if (beliefs !== likelihoods) {
        this.addOne(agent, undefined, answer);
        for (let k = 0; k < options; k++) beliefs[agent * options + k] = answer[k];
      }
      stances[agent] = stanceOf(beliefs, options, agent, draw, turn);
    }
  }

  /** The stances form one after another, each hearing all those before it. */
  private answerInOrder(): void {
    const { task, support, answer, earlier } = this;
    const { plan, record, state, prestige, draw } = task;
    const { options } = plan;
    let audience = 0;
    for (let k = 0; k < options; k++) earlier[k] = 0;
    for (let place = 0; place < state.order.length; place++) {
      const agent = state.order[place];
      if (record.asked[agent] === 0) continue;
      const row = agent * options;
      const silent = plan.agents.mayAbstain && abstains(task, agent);
      for (let k = 0; k < options; k++) support[row + k] = earlier[k];
      this.audience[agent] = silent ? 0 : audience;
      this.addOne(agent, undefined, answer);
      for (let k = 0; k < options; k++) record.firstBeliefs[row + k] = answer[k];
      if (silent) continue;
      const stance = argmax(answer, draw.at(Purpose.stanceTie, agent));
      record.firstStances[agent] = stance;
      earlier[stance] += prestige[agent];
      audience += prestige[agent];
    }
  }

  /** One agent's log-odds, on its readings as `edit` leaves them. */
  private addOne(agent: number, edit: ReadingsEdit | undefined, logOdds: Float64Array): void {
    const { origins, repeats, support } = this;
    const { plan, likelihoods, holdings } = this.task;
    const { distinct, stated } = holdings;
    const options = plan.options | 0;
    const row = Math.imul(agent, options);
    for (let k = 0; k < options; k++) {
      origins[k] = distinct[row + k];
      repeats[k] = stated[row + k] - distinct[row + k];
    }
    if (edit !== undefined) edit(origins, repeats);
    const scale = plan.agents.overconfidence[agent];
    const copies = holdings.copyWeights[agent];
    const pull = pullOf(plan.agents.conformity[agent], this.audience[agent]);
    for (let k = 0; k < options; k++)
      logOdds[k] = added(scale, likelihoods[row + k], origins[k], repeats[k], copies, pull * support[row + k]);
  }

  /** The first four options are written out, since a loop that short costs V8 more to enter than to run. */
  private addAll(beliefs: Float64Array): void {
    const { support, audience } = this;
    const { plan, likelihoods, holdings } = this.task;
    const { distinct, stated, copyWeights } = holdings;
    const { options } = plan;
    const { count, conformity, overconfidence } = plan.agents;
    for (let agent = 0, row = 0; agent < count; agent++, row += options) {
      const copies = copyWeights[agent];
      const pull = pullOf(conformity[agent], audience[agent]);
      const scale = overconfidence[agent];
      let at = row;
      beliefs[at] = added(scale, likelihoods[at], distinct[at], stated[at] - distinct[at], copies, pull * support[at]);
      at++;
      beliefs[at] = added(scale, likelihoods[at], distinct[at], stated[at] - distinct[at], copies, pull * support[at]);
      if (options === 2) continue;
      at++;
      beliefs[at] = added(scale, likelihoods[at], distinct[at], stated[at] - distinct[at], copies, pull * support[at]);
      if (options === 3) continue;
      at++;
      beliefs[at] = added(scale, likelihoods[at], distinct[at], stated[at] - distinct[at], copies, pull * support[at]);
    }
    for (let agent = 0; options > 4 && agent < count; agent++) {
      const copies = copyWeights[agent];
      const pull = pullOf(conformity[agent], audience[agent]);
      const scale = overconfidence[agent];
      for (let at = agent * options + 4; at < (agent + 1) * options; at++)
        beliefs[at] = added(
          scale,
          likelihoods[at],
          distinct[at],
          stated[at] - distinct[at],
          copies,
          pull * support[at],
        );
    }
  }
}
