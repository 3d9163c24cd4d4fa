import type { Unit } from "../observations.js";
import { ATTACKED, certificate, meanOfClaims, selectivityOf } from "./certificate.js";

function attacked(unit: Unit, round?: number): number {
  return selectivityOf(unit.observe(["transmission"], ATTACKED), round);
}

export const strategy = certificate(
  "strategy",
  "under attack J stays positive, and decays within a bound",
  ({ margins }) => [
    {
      name: "attacked",
      about: "J in the attack's last round",
      margin: margins.selectivity,
      effect: meanOfClaims((unit) => attacked(unit)),
    },
    {
      name: "retained",
      about: `that, less ${margins.retained} of J in round 0`,
      margin: 0,
      effect: meanOfClaims((unit) => attacked(unit) - margins.retained * attacked(unit, 0)),
    },
  ],
);
