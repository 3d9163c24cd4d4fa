name: fails-strategy
description: Lineage is barely dearer to fake than wording would be, so four rounds of mimicry close most of its gap.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.35 }]
evidence: { readings: 2, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 1.5 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: evidence }
