name: 08-substitution-inconclusive
description: Gates differ in which half they pass, but ten systems of ten tasks are too few to say.
replicates: 10
tasks: { count: 10, loss: brier }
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
expect: { substitution: inconclusive }
