import { type ClaimLog, NO_TWIN } from "../analysis/logs/claim-log.js";
import { quoted } from "../analysis/logs/place.js";
import { InputError } from "../kernel/input-error.js";
import { STAGES } from "../records/task-record.js";
import { type GateDesign, referenceClaims } from "./gates-model.js";
import { type ClaimSample, momentsOf } from "./gates-sample.js";
import { differenceIn, plantedPairs } from "./gates-twins.js";

/** The simulator works these out itself, and no scenario may declare them. */
const BUILT_IN = ["prestige", "entry", "disagreement"];
/**
 * Twins count as matched in a feature if their difference varies by less than this many of its standard deviations.
 * Unmatched twins give √2 or more.
 */
const MATCHED_BELOW = 0.7;

export const ownFeature = (stage: number): string => `${STAGES[stage]}Score`;

/** Settles which gates and features the log can support, and adds to `notes` what it leaves out. */
export function designOf(log: ClaimLog, sample: ClaimSample, notes: string[]): GateDesign & { names: string[] } {
  const { claims } = sample;
  const gates = log.stages.filter((stage) => claims.some(({ passed }) => passed === stage));
  const open = STAGES.filter((_, stage) => !gates.includes(stage));
  if (open.length > 0) notes.push(`No gate is fitted at ${open.join(" or ")}: the log shows no claim lost there.`);
  for (const stage of gates) {
    for (const [sound, kind] of ["false", "sound"].entries()) {
      const came = claims.filter((claim) => claim.sound === sound && claim.passed >= stage);
      const through = came.filter(({ passed }) => passed > stage).length;
      if (through > 0 && through < came.length) continue;
      const rate = came.length === 0 ? "is taken as one half" : "is moved by half a claim";
      notes.push(
        `${through} of ${came.length} ${kind} claims passed ${STAGES[stage]}. The rate ${rate}, and the gap is a guess.`,
      );
    }
  }

  const { kinds } = referenceClaims(sample);
  const features = [...log.features.keys()].filter((feature) => {
    const { means, sd } = momentsOf(kinds, feature);
    const faults: [boolean, string][] = [
      [BUILT_IN.includes(log.features[feature]), "it is built in"],
      [claims.some((claim) => Number.isNaN(claim.features[feature])), "some claims lack it"],
      [!(sd > 1e-9 * Math.hypot(...means)), "it does not vary among true or among false claims"],
    ];
    const fault = faults.find(([holds]) => holds)?.[1];
    if (fault) notes.push(`The feature ${quoted(log.features[feature])} is left out: ${fault}.`);
    return !fault;
  });
  // A scenario path cannot hold a dot, nor these names.
  const names = features.map((feature) =>
    log.features[feature].replaceAll(".", "_").replace(/^(__proto__)?$/, "feature$1"),
  );
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) throw new InputError(`two feature columns would both be named ${quoted(twice)}: rename one`);

  const planted = plantedPairs(log, claims);
  const lone = claims.filter(({ twin }) => twin !== NO_TWIN).length - 2 * planted.length;
  if (lone > 0)
    notes.push(`${lone} twins are not one of a true and a false twin in their task, and say nothing of the variances.`);
  const matched = features.map(
    (feature) => differenceIn(planted, sample.taskWeights, feature)[1] < MATCHED_BELOW * momentsOf(kinds, feature).sd,
  );
  return { gates, features, names, matched, planted };
}
