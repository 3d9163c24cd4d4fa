name: 08-substitution-survived
description: Every gate passes half the claims, but only some pass the true half, which no rival measures.
replicates: 44
tasks: { count: 30, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 3, reliability: 0.6 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
arms:
  silent: { agents.0.voice: 0 }
systems:
  ranges:
    gates.review.noise: [0, 1, 10, 30]
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.63 }
expect: { substitution: survived }
