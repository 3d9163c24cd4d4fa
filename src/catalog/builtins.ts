import { CURATORS } from "../curators/extensions.js";
import { OUTCOMES } from "../inference/power/outcomes.js";
import { mcnemar } from "../inference/tests/mcnemar.js";
import { proportions } from "../inference/tests/proportions.js";
import { REGRESSION_TESTS } from "../inference/tests/regressions.js";
import { marginTests, pairedT, t, welchT } from "../inference/tests/t.js";
import type { AnyExtension } from "../kernel/registry.js";
import { accuracy } from "../measures/accuracy.js";
import { calibration } from "../measures/calibration.js";
import { copiesMeasure } from "../measures/copies.js";
import { CURATOR_MEASURES } from "../measures/curators/groups.js";
import { curvesMeasure } from "../measures/curves.js";
import { dynamics } from "../measures/dynamics/dynamics.js";
import { errors } from "../measures/errors.js";
import { evidenceMeasure } from "../measures/evidence.js";
import { fidelity } from "../measures/fidelity/fidelity.js";
import { transmission } from "../measures/transmission.js";
import { vetoes } from "../measures/vetoes.js";
import { linear } from "../model/gates/linear.js";
import { bayes, bayesFeatures } from "../model/protocols/bayes.js";
import { evidence } from "../model/protocols/evidence.js";
import { majority } from "../model/protocols/majority.js";
import { single } from "../model/protocols/single.js";
import { climb } from "../model/strategies/climb.js";
import { mimic } from "../model/strategies/mimic.js";
import { none } from "../model/strategies/strategy.js";
import { edges } from "../model/topologies/edges.js";
import { board, complete, groups, hierarchy, relay, ring, star } from "../model/topologies/fixed.js";
import { sparse } from "../model/topologies/sparse.js";
import { CERTIFICATES } from "../theory/certificates.js";
import { CONDITIONS } from "../theory/conditions.js";
import { DETECTORS } from "../theory/detectors.js";

export const BUILTINS: AnyExtension[] = [
  linear,
  ...[complete, star, ring, relay, board, hierarchy, groups, sparse, edges],
  ...[single, majority, evidence, bayes, bayesFeatures],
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
  ],
  ...[proportions, mcnemar, t, pairedT, welchT, ...marginTests, ...REGRESSION_TESTS],
  ...OUTCOMES,
  ...CONDITIONS,
  ...CERTIFICATES,
  ...CURATORS,
  ...CURATOR_MEASURES,
  ...DETECTORS,
];
