name: empty-debate
description: Seven agents in a ring restate, for three turns, pieces of evidence that nearly all of them already hold.
replicates: 10
tasks: { count: 50, options: 4 }
agents: [{ count: 7, accuracy: 0.5, conformity: 1, copyWeight: 0.2 }]
correlation: 0.3
topology: ring
evidence: { readings: 1, reliability: 0.6, overlap: 0.9 }
discussion: { turns: 3 }
arms:
  # The same debate, when half of the readings are common.
  healthy: { evidence.overlap: 0.5 }
  # An origin is stated once, and only pointed to after that.
  remedy: { discussion.rule: reference }
