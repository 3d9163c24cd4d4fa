import { InputError } from "../../../kernel/input-error.js";
import { NORMAL_95 } from "../../../stats/interval.js";
import { sentinelLead, type Watched } from "../../inference/sentinel-lead.js";
import { lastGate } from "../../measures/dynamics/counts.js";
import { deathCondition, type Effect } from "../condition.js";
import { meanEffect, UNKNOWN } from "../effects.js";
import { type Domain, type Observation, SYSTEM, type Unit } from "../observations.js";
import { ofRelevantClaims } from "../relevance.js";

function observe(unit: Unit, arm: string): Observation {
  const seen = unit.observe(["accuracy", "transmission", "dynamics"], arm);
  if (!seen.layout.mechanisms.sentinels)
    throw new InputError("the sentinel condition needs `sentinels` in every arm", ["sentinels"]);
  if (seen.layout.rounds < 2) throw new InputError("the sentinel condition needs 2 or more rounds", ["rounds"]);
  return seen;
}

function watch(units: readonly Unit[], arm: string): Watched {
  const series = (read: (seen: Observation, round: number) => number): Float64Array[] =>
    units.map((unit) => {
      const seen = observe(unit, arm);
      return Float64Array.from({ length: seen.layout.rounds }, (_, round) => read(seen, round));
    });
  return {
    sentinel: series((seen, round) => seen.value("sentinelSelectivity", { stage: lastGate(seen.layout), round })),
    loss: series((seen, round) => seen.value("loss", { round })),
  };
}

function leadEffect({ units, uniform }: Domain): Effect {
  const [{ estimate, lower, upper }] = sentinelLead(watch(units, SYSTEM), watch(units, "calm"), uniform);
  if (estimate === null || lower === null || upper === null) return UNKNOWN;
  // The thresholds rest on a few peaks, which skews the interval. An effect has one error, taken from the longer side.
  return { estimate, se: Math.max(estimate - lower, upper - estimate) / NORMAL_95, degrees: units.length - 1 };
}

export const sentinel = deathCondition("sentinel", {
  claim: "planted test claims, called sentinels, go unrecognised and give early warning of an attack",
  clauses: [
    {
      name: "undetected",
      title: "share of sentinels unrecognised",
      about: "the share of planted test claims that are not recognised as such, in the last round",
      margin: 0.8,
      deadOn: "any-two",
    },
    {
      name: "lead",
      title: "rounds of early warning",
      about: "the rounds by which the sentinels' alarm comes before that of task loss",
      margin: 1,
    },
  ],
  join: "or",
  consequence: "delete the audit at run time: selectivity is certified in the laboratory alone",
  arms: { calm: "the system without attack, which sets both alarms, as in { adaptation.strategy: none }" },
  estimate: (domain) => [
    meanEffect(domain.units.map((unit) => 1 - observe(unit, SYSTEM).value("detectability"))),
    // Where claims are worth nothing the loss never rises, and any alarm would seem to come early.
    ...ofRelevantClaims(
      domain.units.map((unit) => observe(unit, SYSTEM)),
      [leadEffect(domain)],
    ),
  ],
});
