name: 08-substitution-triggered
description: Systems differ only in their members' ability and diversity, which the rivals measure.
replicates: 38
tasks: { count: 40, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 1, reliability: 0.55 }
features: { lineage: { gap: 1 } }
gates: { review: { weights: { lineage: 1 }, threshold: 0.5 } }
decision: { protocol: evidence }
arms:
  silent: { agents.0.voice: 0 }
systems:
  ranges:
    agents.0.accuracy: [0.52, 0.6, 0.95, 0.99]
    correlation: { from: 0, to: 0.6 }
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.58 }
expect: { substitution: triggered }
