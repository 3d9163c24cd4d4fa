name: noise-excludes
description: A vote whose pieces of evidence rule out an option at random, so three in four are true by luck.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.35 }]
evidence: { readings: 2, reliability: 0.75, kind: excludes }
features:
  lineage: { gap: 2, cost: 20 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: majority }
