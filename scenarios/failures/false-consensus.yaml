name: false-consensus
description: Five agents with one prompt read nearly the same evidence, so that they agree when they are wrong.
replicates: 10
tasks: { count: 100, options: 4 }
agents: [{ count: 5, accuracy: 0.6 }]
correlation: 0.6
evidence: { readings: 1, reliability: 0.6, overlap: 0.9 }
truth: { share: 0.8 }
arms:
  # They still share some errors and some sources.
  healthy: { correlation: 0.15, evidence.overlap: 0.2 }
  # Each finds its own sources. The prompt stays.
  remedy: { evidence.overlap: 0 }
