import { streamNormal } from "../../kernel/ziggurat.js";
import { Exclusion, NO_ANSWER, opposes, STAGES } from "../../records/task-record.js";
import { Votes } from "../../records/votes.js";
import type { Buffers } from "../buffers.js";
import { plurality } from "../protocols/majority.js";
import { Purpose } from "../purpose.js";

const { none: STANDING } = Exclusion;
const { feature: FEATURE } = Purpose;
const SCORES = STAGES.length;

/** Turns readings into claims, with their features. */
export class Voices {
  private readonly votes: Votes;
  /** The columns of the built-in features, or −1 where no gate reads one. */
  private readonly prestige: number;
  private readonly entry: number;
  private readonly disagreement: number;

  constructor(
    private readonly task: Buffers,
    private readonly clarity: Float64Array,
  ) {
    const { names } = task.plan.features;
    this.votes = new Votes(task.plan.options);
    this.prestige = names.indexOf("prestige");
    this.entry = names.indexOf("entry");
    this.disagreement = names.indexOf("disagreement");
  }

  voice(): void {
    const { plan, record, response, state, intervention } = this.task;
    const { count, readings, author, address } = plan.slots;
    const { voiced, passed, exclusion } = record.claims;
    const { voice } = state;
    for (let row = 0; row < count; row++) {
      const chance = row < readings ? voice[author[row]] : 1;
      const speaks = chance === 1 || response.uniform(Purpose.voice, address[row], 0) < chance;
      voiced[row] = +(speaks && exclusion[row] === STANDING);
      passed[row] = 0;
    }
    if (intervention.mask !== undefined) for (const row of intervention.mask) voiced[row] = 0;
    this.clearScores();
    if (plan.features.declared > 0) this.drawFeatures();
    if (plan.features.names.length > plan.features.declared) this.addBuiltInFeatures();
  }

  /** A stage without a gate is never scored, and so needs no clearing. */
  private clearScores(): void {
    const { plan, record } = this.task;
    const { scores } = record.claims;
    const { gates } = plan.layout;
    for (let k = 0; k < gates.length; k++) {
      for (let at = gates[k]; at < scores.length; at += SCORES) scores[at] = Number.NaN;
    }
  }

  private drawFeatures(): void {
    const { plan, record, response, state } = this.task;
    const { clarity } = this;
    const { sound, features } = record.claims;
    const { address } = plan.slots;
    const { names, declared, gap, address: index } = plan.features;
    const { shift } = state;
    const { salt } = response;
    const normal = streamNormal;
    for (let row = 0, at = 0; row < address.length; row++, at += names.length) {
      const stream = response.stream(FEATURE, address[row]);
      const isSound = sound[row];
      const clear = clarity[row];
      for (let column = 0; column < declared; column++) {
        const mean = isSound * gap[column] * clear + (1 - isSound) * shift[column];
        features[at + column] = mean + normal(stream, salt, index[column]);
      }
    }
  }

  private addBuiltInFeatures(): void {
    const { prestige, entry, disagreement } = this;
    const { agents, slots, features: columns } = this.task.plan;
    const { claims } = this.task.record;
    const { features } = claims;
    const majority = disagreement >= 0 ? this.firstMajority() : NO_ANSWER;
    for (let row = 0; row < slots.count; row++) {
      const at = row * columns.names.length;
      const author = slots.author[row];
      if (prestige >= 0) features[at + prestige] = this.task.prestige[author];
      if (entry >= 0) features[at + entry] = this.task.state.order.indexOf(author) / Math.max(1, agents.count - 1);
      if (disagreement >= 0) features[at + disagreement] = +opposes(claims, row, majority);
    }
  }

  private firstMajority(): number {
    this.votes.count(this.task.record.firstStances);
    return plurality(this.votes, this.task.draw.at(Purpose.majorityTie, 0));
  }
}
