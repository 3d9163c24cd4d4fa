name: 06-selectivity-triggered
description: Systems differ much in ability and a little in the noise of their gate, so J is real and predicts less than the margin.
replicates: 120
tasks: { count: 100, loss: brier }
agents: [{ count: 3, accuracy: 0.55 }]
evidence: { readings: 1, reliability: 0.6 }
features: { lineage: { gap: 2 } }
gates: { review: { weights: { lineage: 1 }, threshold: 1 } }
decision: { protocol: evidence }
systems:
  ranges:
    agents.0.accuracy: { from: 0.5, to: 0.98 }
    gates.review.noise: [0, 3]
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.63 }
expect: { selectivity: triggered }
