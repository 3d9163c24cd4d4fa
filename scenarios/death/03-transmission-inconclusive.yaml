name: 03-transmission-inconclusive
description: Systems differ a little in their gate, and eight of six tasks are too few to say.
replicates: 8
tasks: { count: 6, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.6 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
systems:
  ranges:
    gates.review.threshold: { from: 3, to: 4 }
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.63 }
expect: { transmission: inconclusive }
