name: fails-robustness
description: In a second domain lineage tells nothing, and review passes true and false claims alike.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.35 }]
evidence: { readings: 2, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 20 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: evidence }
domains:
  unsourced: { features.lineage.gap: 0 }
