import { lastGate } from "../../measures/dynamics/counts.js";
import type { Unit } from "../observations.js";
import { certificate, meanOfClaims, PLAIN, SELECTIVITY, selectivityOf } from "./certificate.js";

/** J with all the confounders adjusted for at once. Adjusting for each alone would leave the part that the others explain. */
function unexplained(unit: Unit): number {
  const seen = unit.observe(["curves"], PLAIN);
  return seen.value("adjustedSelectivity", {
    stage: lastGate(seen.layout),
    labels: { adjustedFor: "author and entry" },
  });
}

export const selection = certificate(
  "selection",
  "sound claims pass more often than false ones, and not for their surface, source or timing",
  ({ margins }) => [
    {
      name: "selectivity",
      about: SELECTIVITY,
      margin: margins.selectivity,
      effect: meanOfClaims((unit) => selectivityOf(unit.observe(["transmission"]))),
    },
    {
      name: "unexplained",
      title: "selectivity on merit alone",
      about: "selectivity among claims of one author and time of entry, when surface features tell nothing",
      margin: margins.selectivity,
      effect: meanOfClaims(unexplained),
    },
  ],
);
