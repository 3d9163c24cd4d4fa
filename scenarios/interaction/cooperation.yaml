name: cooperation
description: Five agents work in series, and two of them check what they are handed.
tasks: { count: 500, options: 4 }
agents: [{ count: 5, accuracy: 0.8 }]
roles: { scout: agent-1, extractor: agent-2, verifier: agent-3, editor: agent-4, judge: agent-5 }
measures: [accuracy, roles]
sweep:
  correlation: [0, 0.5, 0.9]
