name: fails-ability
description: The baseline that the team is held against has weaker members, so its lead may be mere ability.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.6 }]
evidence: { readings: 2, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 20 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: evidence }
arms:
  baseline: { agents.0.accuracy: 0.3, evidence.overlap: 1 }
