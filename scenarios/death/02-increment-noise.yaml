name: 02-increment-noise
description: Every agent has sources of its own, and they are guesses.
replicates: 12
tasks: { count: 30, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.4 }]
evidence: { readings: 1, reliability: 0.25 }
decision: { protocol: evidence }
arms:
  copies: { evidence.overlap: 1 }
domains:
  easy: { agents.0.accuracy: 0.5 }
  hard: {}
expect: { increment: triggered }
