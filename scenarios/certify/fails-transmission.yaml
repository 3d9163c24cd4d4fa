name: fails-transmission
description: True claims pass review, and then a vote decides without reading them.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents: [{ count: 5, accuracy: 0.3 }]
evidence: { readings: 1, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 20 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: majority }
