name: dissent
description: Five agents vote, and the disputes of those who lose are kept and may stay unresolved.
tasks: { count: 500, options: 4 }
agents: [{ count: 5, accuracy: 0.8 }]
disputes: { contest: 0.7 }
measures: [accuracy, disputes]
sweep:
  correlation: [0, 0.5, 0.9]
