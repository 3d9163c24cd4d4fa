name: 02-increment-triggered
description: Every agent has origins of its own, and they say next to nothing.
replicates: 10
tasks: { count: 40, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.4 }]
evidence: { readings: 1, reliability: 0.26 }
decision: { protocol: evidence }
arms:
  copies: { evidence.overlap: 1 }
domains:
  easy: { agents.0.accuracy: 0.5 }
  hard: {}
expect: { increment: triggered }
