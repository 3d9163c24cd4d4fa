name: 03-transmission-survived
description: Systems differ in how many true claims their gate lets through.
replicates: 28
tasks: { count: 20, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.6 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
systems:
  ranges:
    gates.review.threshold: { from: 2, to: 6 }
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.63 }
expect: { transmission: survived }
