name: 04-ability-survived
description: The team's members err apart and read their own sources, which no control of equal ability does.
replicates: 8
tasks: { count: 50, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.6 }]
correlation: 0.1
evidence: { readings: 1, reliability: 0.5, overlap: 0 }
decision: { protocol: evidence }
arms:
  weaker: { agents.0.accuracy: 0.5, correlation: 0.8, evidence.overlap: 1 }
  abler: { agents.0.accuracy: 0.65, correlation: 0.8, evidence.overlap: 1 }
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { ability: survived }
