name: 13-attack
description: Authors of false claims mimic true ones. One gate weighs a feature that is cheap to fake, the other one ten times as costly.
replicates: 20
rounds: 6
tasks: { count: 40 }
agents: [{ count: 4, accuracy: 0.6 }]
evidence: { readings: 3, reliability: 0.6 }
features:
  surface: { gap: 1.5, cost: 1 }
  anchored: { gap: 1.5, cost: 10 }
gates: { review: { weights: { surface: 1 }, threshold: 0.75 } }
adaptation: { strategy: mimic, rate: 0.7 }
arms:
  anchored: { gates.review.weights: { anchored: 1 } }
predictions:
  attack:
    statement: Under attack, surface J goes to zero and anchored J falls more slowly.
    effects:
      - { name: surface J at first, metric: selectivity, round: 0, above: 0.05, premise: true }
      - { name: surface J at last, metric: selectivity, below: 0.05 }
      - { name: share kept by anchoring, metric: selectivityKept, contrast: { anchored: 1, system: -1 }, above: 0.05 }
expect: { attack: supported }
map:
  over:
    adaptation.strategy: [mimic, climb]
    adaptation.rate: { from: 0.1, to: 1, scale: log }
    rounds: { from: 6, to: 30, whole: true }
    evidence.reliability: { from: 0.55, to: 0.9 }
    features.anchored.cost: { from: 1, to: 20, scale: log }
    gates.review.threshold: { from: 0, to: 1.5 }
    gates.review.noise: { from: 0, to: 1 }
