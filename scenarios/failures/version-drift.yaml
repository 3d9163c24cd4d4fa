name: version-drift
description: The best agent is replaced without notice by a poor one, and its long record keeps its vote heavy.
replicates: 5
rounds: 8
tasks: { count: 40, options: 4 }
agents:
  - { name: best, accuracy: 0.9 }
  - { name: member, count: 4, accuracy: 0.6 }
correlation: 0.2
decision: { protocol: weighted }
reliability: { rule: beta }
truth: { share: 0.8 }
drift: [{ round: 4, agent: best, accuracy: 0.45 }]
arms:
  # It is replaced as well, by one nearly as good.
  healthy: { drift.0.accuracy: 0.85 }
  # Old outcomes are forgotten.
  remedy: { reliability: { rule: smoothing, rate: 0.03 } }
