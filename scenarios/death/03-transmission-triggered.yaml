name: 03-transmission-triggered
description: Systems differ much in ability and a little in their gate, so transmission explains less than the margin.
replicates: 340
tasks: { count: 20, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 1, reliability: 0.55 }
features: { lineage: { gap: 1.5 } }
gates: { review: { weights: { lineage: 1 }, threshold: 0 } }
decision: { protocol: evidence }
systems:
  ranges:
    agents.0.accuracy: [0.52, 0.6, 0.85, 0.9]
    gates.review.threshold: [0, 0.75]
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.58 }
expect: { transmission: triggered }
