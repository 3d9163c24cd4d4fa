name: 08-substitution-noise
description: Only some gates pass the true half of the claims, but the claims are guesses.
replicates: 44
tasks: { count: 30, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 3, reliability: 0.5 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
arms:
  silent: { agents.0.voice: 0 }
systems:
  ranges:
    gates.review.noise: [0, 1, 10, 30]
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { substitution: inconclusive }
