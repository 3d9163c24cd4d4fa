name: noise
description: A good system whose pieces of evidence are guesses, so no gate that rests on evidence should pass.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.35 }]
evidence: { readings: 2, reliability: 0.25 }
features:
  lineage: { gap: 2, cost: 20 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: evidence }
