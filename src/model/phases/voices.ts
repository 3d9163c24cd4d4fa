import { opposes } from "../../records/opposes.js";
import { Exclusion, NO_ANSWER, STAGES } from "../../records/task-record.js";
import { Votes } from "../../records/votes.js";
import { plurality } from "../protocols/majority.js";
import { Purpose } from "../purpose.js";
import type { Task } from "../task.js";

/** Turns readings into claims, with their features. */
export class Voices {
  private readonly votes: Votes;
  /** The columns of the built-in features, or −1 where no gate reads one. */
  private readonly prestige: number;
  private readonly entry: number;
  private readonly disagreement: number;

  constructor(private readonly task: Task) {
    const { names } = task.plan.features;
    this.votes = new Votes(task.plan.options);
    this.prestige = names.indexOf("prestige");
    this.entry = names.indexOf("entry");
    this.disagreement = names.indexOf("disagreement");
  }

  voice(): void {
    const { plan, record, response, state, intervention, clarity } = this.task;
    const { slots } = plan;
    const { declared, gap, address, names } = plan.features;
    const { voiced, sound, features, passed, scores, exclusion } = record.claims;
    const { shift } = state;
    const { mask } = intervention;
    const columns = names.length;
    for (let row = 0; row < slots.count; row++) {
      const chance = row < slots.readings ? state.voice[slots.author[row]] : 1;
      const speaks = chance === 1 || response.uniform(Purpose.voice, slots.address[row], 0) < chance;
      voiced[row] = +(speaks && exclusion[row] === Exclusion.none && !mask?.includes(row));
      passed[row] = 0;
      for (let stage = 0; stage < STAGES.length; stage++) scores[row * STAGES.length + stage] = Number.NaN;
      for (let k = 0; k < declared; k++) {
        const mean = sound[row] * gap[k] * clarity[row] + (1 - sound[row]) * shift[k];
        features[row * columns + k] = mean + response.normal(Purpose.feature, slots.address[row], address[k]);
      }
    }
    if (columns > declared) this.addBuiltInFeatures();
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
