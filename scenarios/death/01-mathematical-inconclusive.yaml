name: 01-mathematical-inconclusive
description: Four systems on a moderate number of tasks cannot show how reliable D_R is.
replicates: 4
tasks: { count: 80 }
agents: [{ count: 4, accuracy: 0.6 }]
systems:
  ranges:
    correlation: [0.1, 0.2, 0.3, 0.4, 0.5]
domains:
  easy: { agents.0.accuracy: 0.7 }
  hard: {}
expect: { mathematical: inconclusive }
