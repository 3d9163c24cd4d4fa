name: 02-increment-triggered
description: Every agent has origins of its own, and they say nothing.
replicates: 10
tasks: { count: 50, options: 4 }
agents: [{ count: 3, accuracy: 0.4 }]
evidence: { readings: 1, reliability: 0.26 }
decision: { protocol: evidence }
domains:
  easy: { agents.0.accuracy: 0.5 }
  hard: {}
expect: { increment: triggered }
