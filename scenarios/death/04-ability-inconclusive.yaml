name: 04-ability-inconclusive
description: The team is a little more independent than its controls, and three replicates of twenty tasks cannot show it.
replicates: 3
tasks: { count: 20, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.6 }]
correlation: 0.7
evidence: { readings: 1, reliability: 0.5, overlap: 0.9 }
decision: { protocol: evidence }
arms:
  weaker: { agents.0.accuracy: 0.5, correlation: 0.8, evidence.overlap: 1 }
  abler: { agents.0.accuracy: 0.65, correlation: 0.8, evidence.overlap: 1 }
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { ability: inconclusive }
