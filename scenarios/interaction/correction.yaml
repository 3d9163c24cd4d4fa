name: correction
description: Five unequal agents, whose votes are weighted by what late truths have shown of them.
rounds: 10
tasks: { count: 100, options: 4 }
agents:
  - { name: strong, accuracy: 0.9 }
  - { name: weak, count: 4, accuracy: 0.55 }
decision: { protocol: weighted }
truth: { share: 0.5, delay: 1 }
reliability: { rule: beta }
measures: [accuracy]
sweep:
  correlation: [0, 0.5, 0.9]
