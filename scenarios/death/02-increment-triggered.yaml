name: 02-increment-triggered
description: Every agent has sources of its own, and they say a little, but less than the margin.
replicates: 24
tasks: { count: 40, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.4 }]
evidence: { readings: 1, reliability: 0.35 }
decision: { protocol: evidence }
arms:
  copies: { evidence.overlap: 1 }
domains:
  easy: { agents.0.accuracy: 0.5 }
  hard: {}
expect: { increment: triggered }
