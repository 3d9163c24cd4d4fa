name: 04-ability-triggered
description: The team beats the weaker control mostly because its members are abler; they err as alike, and read nearly the same evidence.
replicates: 28
tasks: { count: 80, options: 4, loss: brier }
agents: [{ count: 3, accuracy: 0.6 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.5, overlap: 0.975 }
decision: { protocol: evidence }
arms:
  weaker: { agents.0.accuracy: 0.5, correlation: 0.8, evidence.overlap: 1 }
  abler: { agents.0.accuracy: 0.65, correlation: 0.8, evidence.overlap: 1 }
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { ability: triggered }
