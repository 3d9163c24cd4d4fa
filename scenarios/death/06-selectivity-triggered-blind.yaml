name: 06-selectivity-triggered-blind
description: The gate weighs a feature in which true and false claims barely differ.
replicates: 20
tasks: { count: 50, loss: brier }
agents: [{ count: 3, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.6 }
features: { lineage: { gap: 0.1 } }
gates: { review: { weights: { lineage: 1 }, threshold: 0 } }
decision: { protocol: evidence }
systems:
  ranges:
    gates.review.threshold: { from: -1, to: 1 }
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.63 }
expect: { selectivity: triggered }
