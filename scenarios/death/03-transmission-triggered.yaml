name: 03-transmission-triggered
description: Systems differ by ability alone.
replicates: 260
tasks: { count: 14, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 1, reliability: 0.55 }
features: { lineage: { gap: 1 } }
gates: { review: { weights: { lineage: 1 }, threshold: 0 } }
decision: { protocol: evidence }
systems:
  ranges:
    agents.0.accuracy: [0.52, 0.6, 0.95, 0.99]
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.58 }
expect: { transmission: triggered }
