name: 02-increment-survived
description: Each agent's own sources tell of the truth in two domains, and say next to nothing in the third.
replicates: 12
tasks: { count: 30, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.4 }]
evidence: { readings: 1, reliability: 0.7 }
decision: { protocol: evidence }
arms:
  copies: { evidence.overlap: 1 }
domains:
  easy: { agents.0.accuracy: 0.5 }
  hard: {}
  barren: { evidence.reliability: 0.26 }
expect: { increment: survived }
