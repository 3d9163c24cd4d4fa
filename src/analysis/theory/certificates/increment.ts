import type { Effect } from "../condition.js";
import { meanEffect, UNKNOWN } from "../effects.js";
import { SYSTEM, type Unit } from "../observations.js";
import { certificate, type Terms } from "./certificate.js";

/** Members are ranked on separate pilot tasks. If the test's tasks ranked them, the luckiest of many would pass. */
const [TEST, PILOT] = [0, 1];
/** The share of the units that the pilot uses, and the fewest. */
const [PILOT_SHARE, PILOT_LEAST] = [0.25, 5];

/** What the member of this rank adds, in multiples of the margin, by whichever measure showed more in the pilot. */
function added(units: readonly Unit[], rank: number, { information, claims }: Terms["margins"]): Effect {
  const pilot = units.slice(0, Math.max(PILOT_LEAST, PILOT_SHARE * units.length));
  const ways = Object.entries({ soundDivergence: claims, evidenceGain: information });
  const members = units[0].observe(["evidence"]).layout.agents.flatMap((agent) =>
    ways
      .map(([metric, margin]) => {
        const on = (rows: readonly Unit[], occasion: number): Effect =>
          meanEffect(
            rows.map((unit) => unit.observe(["evidence"], SYSTEM, occasion).value(metric, { agent }) / margin),
          );
        const { estimate, se } = on(pilot, PILOT);
        return { on, promise: estimate - 3 * se };
      })
      .filter(({ promise }) => Number.isFinite(promise))
      .sort((a, b) => b.promise - a.promise)
      .slice(0, 1),
  );
  return members.sort((a, b) => b.promise - a.promise)[rank]?.on(units, TEST) ?? UNKNOWN;
}

export const increment = certificate(
  "increment",
  "two or more members add information, or unique sound claims",
  ({ margins }) =>
    ["first", "second"].map((place, rank) => ({
      name: `${place} member`,
      title: `contribution of the ${place} member`,
      about: `what the member ranked ${place} on pilot tasks adds: its own information in units of ${margins.information} bits, or its unique sound claims in units of ${margins.claims} a task`,
      margin: 1,
      effect: (units) => added(units, rank, margins),
    })),
);
