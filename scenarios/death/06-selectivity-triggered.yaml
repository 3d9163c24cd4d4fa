name: 06-selectivity-triggered
description: Systems share one selective gate and differ in ability, so J is real and predicts nothing.
replicates: 50
tasks: { count: 100, loss: brier }
agents: [{ count: 3, accuracy: 0.55 }]
evidence: { readings: 1, reliability: 0.6 }
features: { lineage: { gap: 2 } }
gates: { review: { weights: { lineage: 1 }, threshold: 1 } }
decision: { protocol: evidence }
systems:
  ranges:
    agents.0.accuracy: { from: 0.5, to: 0.98 }
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.63 }
expect: { selectivity: triggered }
