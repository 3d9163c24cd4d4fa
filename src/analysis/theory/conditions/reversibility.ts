import { clamp } from "../../../stats/clamp.js";
import { deathCondition } from "../condition.js";
import { meanEffect, reliabilityEffect } from "../effects.js";
import { type Observation, SYSTEM } from "../observations.js";

/** The smallest difference in the recoverable share that is worth telling. */
const RESOLUTION = 0.2;

/** The recoverable share Γ_rec/Γ⁺. The share is tested because its two parts would seem reliable whenever their sum is. */
function split(seen: Observation): number {
  const gap = seen.value("gapBeforeRevival");
  return gap > 0 ? clamp(seen.value("recoverableGap") / gap, 0, 1) : Number.NaN;
}

const net = (seen: Observation): number => seen.value("recoverableGap") - seen.value("recoveryCost");

export const reversibility = deathCondition("reversibility", {
  claim: "reviving rejected claims wins back a measurable part of what was lost, and is worth its cost",
  clauses: [
    {
      name: "split",
      title: "repeatability of the share won back",
      about: "how well two runs agree on the share of the lost value that revival can win back",
      margin: 0.5,
      correlation: true,
    },
    {
      name: "net",
      title: "net gain from revival",
      about: "the loss that reviving rejected claims saves, less its cost",
      margin: 0.02,
    },
  ],
  join: "or",
  consequence: "keep reversible exclusion only as a duty of record-keeping",
  population: {},
  estimate({ units }) {
    const pairs = units.map((unit) => [0, 1].map((occasion) => unit.observe(["dynamics"], SYSTEM, occasion)));
    return [
      reliabilityEffect(
        pairs.map(([first, second]) => [split(first), split(second)]),
        RESOLUTION,
      ),
      meanEffect(pairs.map(([first, second]) => (net(first) + net(second)) / 2)),
    ];
  },
});
