name: 08-substitution-triggered
description: Systems differ mostly in their members' ability and diversity, which the rivals measure, and a little by their gate.
replicates: 72
tasks: { count: 40, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 1, reliability: 0.55 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
arms:
  silent: { agents.0.voice: 0 }
systems:
  ranges:
    agents.0.accuracy: [0.52, 0.6, 0.95, 0.99]
    correlation: { from: 0, to: 0.6 }
    gates.review.noise: [0, 3]
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.58 }
expect: { substitution: triggered }
