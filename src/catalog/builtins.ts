import { OUTCOMES } from "../analysis/inference/power/outcomes.js";
import { BUILT_IN_TESTS } from "../analysis/inference/tests/built-in.js";
import { accuracy } from "../analysis/measures/accuracy.js";
import { calibration } from "../analysis/measures/calibration.js";
import { copiesMeasure } from "../analysis/measures/copies.js";
import { CURATOR_MEASURES } from "../analysis/measures/curators/groups.js";
import { curvesMeasure } from "../analysis/measures/curves.js";
import { dynamics } from "../analysis/measures/dynamics/dynamics.js";
import { errors } from "../analysis/measures/errors.js";
import { evidenceMeasure } from "../analysis/measures/evidence.js";
import { fidelity } from "../analysis/measures/fidelity/fidelity.js";
import { transmission } from "../analysis/measures/transmission.js";
import { unadapted } from "../analysis/measures/unadapted.js";
import { vetoes } from "../analysis/measures/vetoes.js";
import { CERTIFICATES } from "../analysis/theory/certificates.js";
import { CONDITIONS } from "../analysis/theory/conditions.js";
import { DETECTORS } from "../analysis/theory/detectors.js";
import { linear } from "../engine/gates/linear.js";
import { bayes, bayesFeatures } from "../engine/protocols/bayes.js";
import { evidence } from "../engine/protocols/evidence.js";
import { majority } from "../engine/protocols/majority.js";
import { single } from "../engine/protocols/single.js";
import { dynamic } from "../engine/topologies/dynamic.js";
import { edges } from "../engine/topologies/edges.js";
import { board, complete, groups, hierarchy, relay, ring, star, wheel } from "../engine/topologies/fixed.js";
import { sparse } from "../engine/topologies/sparse.js";
import { additive } from "../engine/updates/additive.js";
import { boundedConfidence, degroot, friedkinJohnsen } from "../engine/updates/averaging.js";
import { bayesian } from "../engine/updates/bayesian.js";
import { choice, voter } from "../engine/updates/choice.js";
import type { AnyExtension } from "../kernel/registry.js";
import { BUILT_IN_MECHANISMS } from "../mechanisms/all.js";
import { judge, jury } from "../mechanisms/curators/protocols/bench.js";
import { cascade } from "../mechanisms/curators/protocols/cascade.js";
import { confidence } from "../mechanisms/curators/protocols/confidence.js";
import { dawidSkene } from "../mechanisms/curators/protocols/dawid-skene.js";
import { dissenter } from "../mechanisms/curators/protocols/dissenter.js";
import { parallel } from "../mechanisms/curators/protocols/parallel.js";
import { router } from "../mechanisms/curators/protocols/router.js";
import { sourceWeighted } from "../mechanisms/curators/protocols/source-weighted.js";
import { toolCheck } from "../mechanisms/curators/protocols/tool-check.js";
import { trajectory } from "../mechanisms/curators/protocols/trajectory.js";
import { weighted } from "../mechanisms/curators/protocols/weighted.js";
import { climb, mimic, none } from "../mechanisms/imitation/strategy.js";

export const BUILTINS: AnyExtension[] = [
  linear,
  ...[additive, bayesian, degroot, friedkinJohnsen, boundedConfidence, voter, choice],
  ...[complete, star, ring, wheel, relay, board, hierarchy, groups, sparse, edges, dynamic],
  ...[single, majority, evidence, bayes, bayesFeatures],
  ...[weighted, confidence, sourceWeighted, judge, jury, trajectory, toolCheck, parallel, dissenter, router],
  ...[cascade, dawidSkene],
  ...[none, mimic, climb],
  ...[
    accuracy,
    calibration,
    errors,
    evidenceMeasure,
    transmission,
    curvesMeasure,
    fidelity,
    vetoes,
    copiesMeasure,
    dynamics,
    unadapted,
  ],
  ...BUILT_IN_TESTS,
  ...OUTCOMES,
  ...CONDITIONS,
  ...CERTIFICATES,
  ...BUILT_IN_MECHANISMS,
  ...CURATOR_MEASURES,
  ...DETECTORS,
];
