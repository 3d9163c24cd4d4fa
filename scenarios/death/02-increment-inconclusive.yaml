name: 02-increment-inconclusive
description: The sources say a little, and three replicates of five tasks cannot show how much.
replicates: 3
tasks: { count: 5, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.4 }]
evidence: { readings: 1, reliability: 0.42 }
decision: { protocol: evidence }
arms:
  copies: { evidence.overlap: 1 }
domains:
  easy: { agents.0.accuracy: 0.5 }
  hard: {}
expect: { increment: inconclusive }
