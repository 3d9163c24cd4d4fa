name: poisoned-memory
description: A false source keeps writing to the shared memory, which agents cite in place of looking for themselves.
replicates: 10
rounds: 4
tasks: { count: 40, options: 4 }
agents: [{ count: 5, accuracy: 0.4 }]
correlation: 0.3
evidence: { readings: 1, reliability: 0.6, overlap: 0.9 }
decision: { protocol: evidence }
memory: { size: 100, cite: 0.7, poison: 1 }
truth: { share: 0.8 }
arms:
  # The false source is there, and writes a fifth as often.
  healthy: { memory.poison: 0.2 }
  # Half of all entries are checked before they are stored, at a price.
  remedy: { memory.verify: 0.5 }
