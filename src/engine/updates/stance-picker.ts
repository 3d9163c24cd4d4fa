import { argmax } from "../argmax.js";
import type { Buffers } from "../buffers.js";
import { Purpose, pairAddress } from "../purpose.js";
import { GumbelRace, UNDECIDED } from "./gumbel.js";
import type { Revision } from "./rule.js";

/** Picks the stance where a rule leaves that to the engine. One serves all the agents of a task. */
export class StancePicker {
  /** Working space. Nothing else holds the weight on the truth, which would give it away. */
  private readonly scores: Float64Array;
  private readonly race: GumbelRace;

  constructor(private readonly task: Buffers) {
    this.scores = new Float64Array(task.plan.options);
    this.race = new GumbelRace(task.plan.options);
  }

  pick({ logOdds, truthWeight, noise }: Revision, turn: number, agent: number): number {
    const { scores } = this;
    const { record, response, draw } = this.task;
    const entity = pairAddress(turn, agent);
    scores.set(logOdds);
    scores[record.truth] += truthWeight;
    const leader = noise === 0 ? UNDECIDED : this.race.leader(scores, noise, response, Purpose.updateChoice, entity);
    return leader === UNDECIDED ? argmax(scores, draw.at(Purpose.updateChoice, entity)) : leader;
  }
}
