name: 01-mathematical-triggered
description: Systems differ in correlation, but on few tasks and near the ceiling D_R rests on about two errors an agent.
replicates: 360
tasks: { count: 16 }
agents: [{ count: 4, accuracy: 0.88 }]
systems:
  ranges:
    correlation: [0.1, 0.2, 0.3, 0.4, 0.5]
domains:
  easy: { agents.0.accuracy: 0.9 }
  hard: {}
expect: { mathematical: triggered }
