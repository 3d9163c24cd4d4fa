name: 06-selectivity-inconclusive
description: Gates differ in noise, but ten systems of ten tasks are too few to say what J predicts.
replicates: 10
tasks: { count: 10, loss: brier }
agents: [{ count: 3, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.6 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
systems:
  ranges:
    gates.review.noise: { from: 0.5, to: 20, log: true }
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.63 }
expect: { selectivity: inconclusive }
