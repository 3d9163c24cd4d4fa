name: passes
description: Three members read sources of their own, and a review of lineage, which is costly to fake, passes the true ones to a decision maker that reads them.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.35 }]
evidence: { readings: 2, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 20 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: evidence }
