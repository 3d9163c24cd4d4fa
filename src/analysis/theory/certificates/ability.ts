import { average } from "../../../stats/sums.js";
import { jackknifeEffect, turned } from "../effects.js";
import { SYSTEM, type Unit } from "../observations.js";
import { BASELINE, certificate, meanOf, type Requirement } from "./certificate.js";

/** Equivalence takes more tasks to show than the other gates' effects, and these are cheap: none is replayed. */
const OCCASIONS = [0, 1, 2, 3];

/** Equivalence is two one-sided requirements. */
function within({ name, title, about, margin, effect }: Requirement): Requirement[] {
  return [
    { name, title, about, margin: -margin, effect },
    { name: `−(${name})`, title, about, margin: -margin, effect: (units) => turned(effect(units)) },
  ];
}

function read(unit: Unit, metric: string, arm: string): number {
  const values = OCCASIONS.map((occasion) => unit.observe(["accuracy"], arm, occasion).value(metric));
  return average(values);
}

/** The difference as a share of the mean of the two, which is defined even if the baseline spends nothing. */
function relative(metric: string): Requirement["effect"] {
  return (units) =>
    jackknifeEffect(units, (rows) => {
      const [own, other] = [SYSTEM, BASELINE].map((arm) => rows.reduce((sum, row) => sum + read(row, metric, arm), 0));
      return own === other ? 0 : (2 * (own - other)) / (own + other);
    });
}

export const ability = certificate(
  "ability",
  "the system and its baseline are equivalent in skill, budget, tools and latency",
  ({ margins, moreTools }) =>
    [
      {
        name: "skill",
        title: "difference in skill",
        about: "the members' accuracy, less the baseline's",
        margin: margins.skill,
        effect: meanOf((unit) => read(unit, "memberAccuracy", SYSTEM) - read(unit, "memberAccuracy", BASELINE)),
      },
      {
        name: "budget",
        title: "difference in cost",
        about: "a task's cost, less the baseline's, over their mean",
        margin: margins.budget,
        effect: relative("cost"),
      },
      {
        name: "tools",
        title: "difference in tools",
        about: "the share of members with a tool, less the baseline's",
        margin: margins.tools,
        effect: meanOf(() => moreTools),
      },
      {
        name: "latency",
        title: "difference in time",
        about: "the time to decide, less the baseline's, over their mean",
        margin: margins.latency,
        effect: relative("timeToDecide"),
      },
    ].flatMap(within),
);
