import { deathCondition } from "../condition.js";
import { meanEffect } from "../effects.js";

export const increment = deathCondition("increment", {
  clauses: [{ name: "masking", about: "the loss from masking one agent's pack, at equal budget", margin: 0.02 }],
  join: "and",
  consequence: "delete the gate of evidence increment",
  estimate: ({ units }) => [meanEffect(units.map((unit) => unit.observe(["evidence"]).value("maskingEffect")))],
});
