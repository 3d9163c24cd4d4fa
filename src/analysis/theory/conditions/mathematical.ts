import { deathCondition, type Effect } from "../condition.js";
import { reliabilityEffect } from "../effects.js";
import { SYSTEM, type Unit } from "../observations.js";

/** The smallest difference in D_R that is worth telling, which is also the margin of the condition `ability`. */
const RESOLUTION = 0.1;

function retest(units: readonly Unit[], metric: string): Effect {
  const on = (unit: Unit, occasion: number): number => unit.observe(["errors"], SYSTEM, occasion).reported(metric);
  return reliabilityEffect(
    units.map((unit) => [on(unit, 0), on(unit, 1)]),
    RESOLUTION,
  );
}

export const mathematical = deathCondition("mathematical", {
  claim: "the diversity of the members' errors can be measured repeatably",
  clauses: [
    {
      name: "plugIn",
      title: "repeatability of raw diversity",
      about: "how well two runs of the same systems agree on the diversity of errors, as first computed",
      margin: 0.5,
      correlation: true,
    },
    {
      name: "corrected",
      title: "repeatability of corrected diversity",
      about: "how well two runs of the same systems agree on the diversity of errors, with its bias removed",
      margin: 0.5,
      correlation: true,
    },
  ],
  join: "and",
  consequence: "delete the measure of residual diversity",
  population: {},
  estimate: ({ units }) => [retest(units, "residualDiversityPlugIn"), retest(units, "residualDiversity")],
});
