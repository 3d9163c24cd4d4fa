name: competition
description: Five agents answer blind and in parallel, and a vote compares their answers.
tasks: { count: 500, options: 4 }
agents: [{ count: 5, accuracy: 0.8 }]
discussion: { turns: 0, blind: true }
decision: { protocol: majority }
measures: [accuracy]
sweep:
  correlation: [0, 0.5, 0.9]
