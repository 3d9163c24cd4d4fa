name: 11-strategy-triggered
description: Lineage is only a little dearer to fake than wording, so after three rounds of mimicry its gate is barely better than one on novelty.
replicates: 30
rounds: 4
tasks: { count: 25 }
agents: [{ count: 4, accuracy: 0.6 }]
evidence: { readings: 3, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 1.3 }
  wording: { gap: 2, cost: 1 }
  novelty: { gap: 0.5, cost: 1 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
adaptation: { strategy: mimic, rate: 0.8 }
arms:
  surface: { gates.review.weights: { wording: 1 } }
  novelty: { gates.review.weights: { novelty: 1 }, gates.review.threshold: 0.25 }
domains:
  mixed: {}
  cleaner: { evidence.reliability: 0.7 }
expect: { strategy: triggered }
