name: 11-strategy-inconclusive
description: Lineage is a little dearer to fake than wording, and three replicates of four tasks a round cannot show what that saves.
replicates: 3
rounds: 4
tasks: { count: 4 }
agents: [{ count: 4, accuracy: 0.6 }]
evidence: { readings: 3, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 2 }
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
expect: { strategy: inconclusive }
