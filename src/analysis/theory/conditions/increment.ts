import { deathCondition } from "../condition.js";
import { meanEffect } from "../effects.js";
import type { Unit } from "../observations.js";

/** Blanking a pack also blanks its copies of others' origins, which a vote misses. Their share of the loss is taken off. */
function distinctMasking(unit: Unit): number {
  const own = unit.observe(["evidence"]);
  const copied = own.value("lineageDuplication");
  const ofCopies = copied > 0 ? copied * unit.observe(["evidence"], "copies").value("maskingEffect") : 0;
  return own.value("maskingEffect") - ofCopies;
}

export const increment = deathCondition("increment", {
  claim: "evidence that only one member holds improves the group's decision",
  clauses: [
    {
      name: "masking",
      title: "value of unique evidence",
      about: "the loss that is added by hiding the sources that one agent alone holds",
      margin: 0.02,
    },
  ],
  replayed: ["maskingEffect"],
  join: "and",
  consequence: "drop the requirement that each member add evidence of its own",
  arms: { copies: "the same agents, all reading the same origins, as in { evidence.overlap: 1 }" },
  estimate: ({ units }) => [meanEffect(units.map(distinctMasking))],
});
