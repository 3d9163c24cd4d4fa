# Controlled logs: one origin or three, each stated once or three times, with and without the declaration.
# The reader's weight and the declaration are set to published figures, and do not confirm them.
name: copies
description: How much a reader overcounts evidence that is stated more than once.
replicates: 100
tasks: { count: 1000 }
agents: [{ name: reader, accuracy: 0.5, copyWeight: 0.42, copyMode: all-or-none }]
evidence: { readings: 1, reliability: 0.8 }
copies: { cost: 0.05 }
measures: [copies]
sweep:
  evidence.readings: [1, 3]
  copies.statements: [1, 3]
  copies.declaration: [0, 0.82]
