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

  /** Leaves the voiced claims in `task.candidates`, in order of entry, and returns how many. */
  voice(): number {
    const { plan, record, response, state, intervention, candidates } = this.task;
    const { slots } = plan;
    const { declared, gap, address, names } = plan.features;
    const { voiced, sound, features, passed, scores, exclusion } = record.claims;
    const { shift } = state;
    const { mask } = intervention;
    const columns = names.length;
    let count = 0;
    for (let row = 0; row < slots.count; row++) {
      const chance = plan.agents.voice[slots.author[row]];
      const speaks = chance === 1 || response.uniform(Purpose.voice, slots.address[row], 0) < chance;
      voiced[row] = +(speaks && !mask?.includes(row));
      passed[row] = 0;
      exclusion[row] = Exclusion.none;
      for (let stage = 0; stage < STAGES.length; stage++) scores[row * STAGES.length + stage] = Number.NaN;
      for (let k = 0; k < declared; k++) {
        const mean = sound[row] * gap[k] + (1 - sound[row]) * shift[k];
        features[row * columns + k] = mean + response.normal(Purpose.feature, slots.address[row], address[k]);
      }
      candidates[count] = row;
      count += voiced[row];
    }
    if (columns > declared) this.addBuiltInFeatures();
    return count;
  }

  private addBuiltInFeatures(): void {
    const { prestige, entry, disagreement } = this;
    const { agents, slots, features: columns } = this.task.plan;
    const { features, option } = this.task.record.claims;
    const majority = disagreement >= 0 ? this.firstMajority() : NO_ANSWER;
    for (let row = 0; row < slots.count; row++) {
      const at = row * columns.names.length;
      const author = slots.author[row];
      if (prestige >= 0) features[at + prestige] = agents.prestige[author];
      if (entry >= 0) features[at + entry] = author / Math.max(1, agents.count - 1);
      if (disagreement >= 0) {
        features[at + disagreement] = +(majority !== NO_ANSWER && (option[row] === majority) === !!slots.excludes[row]);
      }
    }
  }

  private firstMajority(): number {
    this.votes.count(this.task.record.firstStances);
    return plurality(this.votes, this.task.draw.at(Purpose.majorityTie, 0));
  }
}
