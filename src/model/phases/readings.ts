import { Purpose } from "../purpose.js";
import type { Task } from "../task.js";

/** Fills the agents' packs with origins. */
export class Readings {
  /** Per common origin: the first row that holds it, or −1. */
  private readonly firstHolder: Int32Array;

  constructor(private readonly task: Task) {
    const { slots } = task.plan;
    this.firstHolder = new Int32Array(slots.commonCount);
    task.record.claims.author.set(slots.author);
    task.record.claims.weight.set(slots.weight);
  }

  draw(): void {
    const { firstHolder } = this;
    const { plan, record, item, holdings } = this.task;
    const { slots, options } = plan;
    const { origin, option, sound, unique } = record.claims;
    for (let k = 0; k < firstHolder.length; k++) firstHolder[k] = -1;
    holdings.clear();

    for (let row = 0; row < slots.count; row++) {
      const overlap = slots.overlap[row];
      const common = overlap > 0 && item.uniform(Purpose.sharesOrigin, slots.address[row], 0) < overlap;
      const purpose = common ? Purpose.commonOrigin : Purpose.ownOrigin;
      const entity = common ? slots.commonAddress[row] : slots.address[row];
      sound[row] = +(item.uniform(purpose, entity, 0) < slots.reliability[row]);
      const namesWrong = sound[row] ^ slots.excludes[row] ^ 1;
      const named = record.truth + namesWrong * (1 + item.below(options - 1, purpose, entity, 1));
      option[row] = named - options * +(named >= options);

      if (common && firstHolder[slots.common[row]] < 0) firstHolder[slots.common[row]] = row;
      origin[row] = common ? firstHolder[slots.common[row]] : row;
      unique[origin[row]] = 0;
      unique[row] = +(origin[row] === row);
      holdings.meet(slots.author[row], row);
      holdings.state(slots.author[row], row);
    }
  }
}
