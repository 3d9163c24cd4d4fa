import { SYSTEM, type Unit } from "../observations.js";
import { BASELINE, baselineUnder, certificate, meanOfClaims, SELECTIVITY, selectivityOf } from "./certificate.js";

const MEASURES = ["accuracy", "transmission"];

function gain(unit: Unit, arm: string): number {
  const baseline = arm === SYSTEM ? BASELINE : baselineUnder(arm);
  return unit.observe(["accuracy"], baseline).value("loss") - unit.observe(MEASURES, arm).value("loss");
}

function selectivity(unit: Unit, arm: string): number {
  return selectivityOf(unit.observe(MEASURES, arm));
}

/** Domains are treated as arms, since robustness must hold in all of them, and a death condition only in two. */
export const robustness = certificate(
  "robustness",
  "the gain over the baseline and selectivity keep their direction and size over prompt, temperature, order and domain",
  ({ margins, variants }) =>
    [
      {
        name: "gain",
        title: "gain",
        about: "the baseline's loss less the system's",
        margin: margins.gain,
        value: gain,
      },
      { name: "J", title: "selectivity", about: SELECTIVITY, margin: margins.selectivity, value: selectivity },
    ].flatMap(({ name, title, about, margin, value }) =>
      variants.flatMap((arm) => [
        {
          name: `${name}, ${arm}`,
          title: `${title} (${arm})`,
          about,
          margin,
          effect: meanOfClaims((unit) => value(unit, arm)),
        },
        {
          name: `${name} kept, ${arm}`,
          title: `${title} kept (${arm})`,
          about: `the ${title} in the variant, less ${margins.size} times the ${title} without it`,
          margin: 0,
          effect: meanOfClaims((unit) => value(unit, arm) - margins.size * value(unit, SYSTEM)),
        },
      ]),
    ),
);
