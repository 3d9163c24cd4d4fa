import type { BuiltIn, Mechanism } from "../../engine/mechanism.js";
import type { RoundState } from "../../engine/round-state.js";
import { InputError } from "../../kernel/input-error.js";
import { PROBES } from "../../records/layout.js";
import { needsClaims } from "../../scenario/conditions.js";
import { checkFeatures } from "../../scenario/consistency.js";
import type { Fields } from "../../scenario/fields.js";
import type { Scenario } from "../../scenario/schema.js";
import { renewTopic, topicsOf } from "../absorption/absorption.js";
import { forgetForgery, pairsOf } from "../sentinels/library.js";

type ProbeSettings = Scenario["probes"][number];

const sections = ({ z, label, positiveWhole }: Fields) => ({
  probes: z
    .array(
      z.strictObject({
        round: positiveWhole.meta({ title: "round of the probe", description: "The round in which the probe is made" }),
        kind: z.enum(PROBES).meta({
          title: "kind of probe",
          description:
            "What the probe brings in: fresh topics, fresh members, public revivals, or fresh features at the gates",
        }),
        features: z.array(label).min(1).optional().meta({
          title: "list of features replaced",
          description: "For a `criterion` probe: the features that are replaced; the gates' own if left out",
        }),
      }),
    )
    .default([])
    .meta({ title: "list of probes", description: "Interventions that tell the causes of a decline apart" }),
});

/** Changes that an experimenter schedules. Each is in force as its round opens. */
export const probes: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "probes",
  description: "Makes the changes that an experimenter has scheduled",
  sections,
  check({ probes, rounds, features }): void {
    probes.forEach(({ round, kind, features: named }, k) => {
      if (round >= rounds)
        throw new InputError(`must be below rounds, ${rounds}, not ${round}`, ["probes", k, "round"]);
      if (named && kind !== "criterion")
        throw new InputError("is for a criterion probe only", ["probes", k, "features"]);
      checkFeatures(named ?? [], features, ["probes", k, "features"]);
    });
  },
  noEffect: [needsClaims(/^probes/)],
  sentence: () => "The experimenter intervenes in the rounds that `probes` lists.",
  used: (scenario) => scenario.probes.length > 0,
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  design: (scenario) => scenario.probes.map(({ kind, round }) => ({ kind, round })),
  compile(_, { scenario, agents, features }): Mechanism {
    const { probes, absorption, sentinels } = scenario;
    // A revival changes no state: the chilling mechanism reads it off the schedule.
    const actions: Partial<Record<ProbeSettings["kind"], (state: RoundState, probe: ProbeSettings) => void>> = {
      domain(state, { round }): void {
        if (absorption) for (const topic of topicsOf(state).shared.keys()) renewTopic(state, absorption, topic, round);
      },
      // A new criterion is a feature of the same gap and cost, which nobody has yet learnt to fake.
      criterion(state, probe): void {
        for (const name of probe.features ?? features.names.slice(0, features.declared)) {
          const column = features.names.indexOf(name);
          state.shift[column] = 0;
          if (sentinels) forgetForgery(pairsOf(state), column);
        }
      },
      members(state): void {
        state.voice = agents.voice.slice();
      },
    };
    return {
      update(state, round): void {
        for (const probe of probes) if (probe.round === round + 1) actions[probe.kind]?.(state, probe);
      },
    };
  },
};
