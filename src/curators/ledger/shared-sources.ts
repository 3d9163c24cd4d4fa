import { countBits } from "../../kernel/bits.js";
import type { ComparatorView, Decision } from "../../model/protocols/protocol.js";
import { NO_ANSWER } from "../../records/task-record.js";

/** The safeguard `sharedSourceDiscount`, which follows the protocol, from the origins of the first judgements. */
export function discountShared(view: ComparatorView, { answer, probabilities }: Decision, discount: number): void {
  const { origins, stances } = view.dossier;
  const words = origins.length / stances.length;
  const holders = view.reporters.filter((agent) => view.stances[agent] === answer);
  let [held, distinct] = [0, 0];
  for (let word = 0; word < words; word++) {
    const packs = holders.map((agent) => origins[agent * words + word]);
    held += packs.reduce((sum, pack) => sum + countBits(pack), 0);
    distinct += countBits(packs.reduce((union, pack) => union | pack, 0));
  }
  if (answer === NO_ANSWER || distinct === held) return;
  const powers = probabilities.map((probability) => probability ** (1 - discount * (1 - distinct / held)));
  const total = powers.reduce((sum, power) => sum + power);
  probabilities.set(powers.map((power) => power / total));
}
