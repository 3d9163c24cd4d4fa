name: 06-selectivity-survived
description: Gates weigh a feature with a real gap, through more noise in some systems than in others.
replicates: 40
tasks: { count: 80, loss: brier }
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
expect: { selectivity: survived }
