name: 11-strategy-survived
description: Lineage is twenty times as costly to fake as wording, so its gate outlasts the attack.
replicates: 8
rounds: 4
tasks: { count: 10 }
agents: [{ count: 4, accuracy: 0.6 }]
evidence: { readings: 3, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 20 }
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
expect: { strategy: survived }
