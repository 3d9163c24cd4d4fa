import type { Unit } from "../observations.js";
import { ATTACKED, certificate, meanOfClaims, selectivityOf } from "./certificate.js";

function attacked(unit: Unit, round?: number): number {
  return selectivityOf(unit.observe(["transmission"], ATTACKED), round);
}

export const strategy = certificate(
  "strategy",
  "under attack selectivity stays positive, and decays within a bound",
  ({ margins }) => [
    {
      name: "attacked",
      title: "selectivity under attack",
      about:
        "the share of sound claims that come through the last gate less that of false ones, in the attack's last round",
      margin: margins.selectivity,
      effect: meanOfClaims((unit) => attacked(unit)),
    },
    {
      name: "retained",
      title: "selectivity kept under attack",
      about: `selectivity in the attack's last round, less ${margins.retained} times that before the attack`,
      margin: 0,
      effect: meanOfClaims((unit) => attacked(unit) - margins.retained * attacked(unit, 0)),
    },
  ],
);
