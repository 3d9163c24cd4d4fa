name: 06-selectivity-noise
description: Gates tell lucky guesses from unlucky ones, some better than others, and utility does not follow.
replicates: 40
tasks: { count: 80, loss: brier }
agents: [{ count: 3, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.5 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
systems:
  ranges:
    gates.review.noise: { from: 0.5, to: 20, log: true }
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { selectivity: inconclusive }
