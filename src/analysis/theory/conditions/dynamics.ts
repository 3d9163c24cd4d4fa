import { InputError } from "../../../kernel/input-error.js";
import { agreementOverStrangers, type Naming, naming } from "../agreement.js";
import { deathCondition } from "../condition.js";
import type { Unit } from "../observations.js";
import { ofRelevantClaims } from "../relevance.js";

const PROBED = {
  absorption: "the system under the probe aimed at absorption, such as a new domain",
  chilling: "the system under the probe aimed at chilling, such as new members",
  imitation: "the system under the probe aimed at imitation, such as a new criterion",
};

const MEASURES = ["transmission", "dynamics"];

/** Names the channel whose probe leaves g + J highest in the last round. The arms decay alike until they are probed. */
function attribution(unit: Unit): Naming | undefined {
  return naming(
    Object.keys(PROBED).map((arm) => {
      const seen = unit.observe(MEASURES, arm);
      // Where unique claims have dried up there is no J, and that probe has brought none back.
      return seen.value("regeneration") + (seen.value("selectivity") || 0);
    }),
  );
}

/** The treatment that a system was assigned, which the experimenter knows and the attribution is not told. */
function induced({ kinds: { channel } }: Unit): Naming {
  if (Object.hasOwn(PROBED, channel)) return Object.keys(PROBED).map((name) => +(name === channel));
  throw new InputError(`must be one of ${Object.keys(PROBED).join(", ")}`, ["systems", "kinds", "channel", channel]);
}

export const dynamics = deathCondition("dynamics", {
  claim: "probes can tell which of three causes wears a group down: absorption, chilling or imitation",
  clauses: [
    {
      name: "attribution",
      title: "success in naming the cause",
      about: "how much more often than chance the probes name the cause of decay that the experimenter induced",
      margin: 0.2,
      aliveOn: "one",
    },
  ],
  join: "and",
  consequence: "withdraw the model of three channels of decay",
  arms: PROBED,
  population: { kinds: ["channel"] },
  estimate: ({ units }) =>
    // Relevance is read in round 0, before any probe, so one arm serves as well as another.
    ofRelevantClaims(
      units.map((unit) => unit.observe(MEASURES, "absorption")),
      [agreementOverStrangers(units.map((unit) => [attribution(unit), induced(unit)]))],
    ),
});
