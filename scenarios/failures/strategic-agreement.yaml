name: strategic-agreement
description: Agents are scored for agreeing as well as for being right, and learn to report what they hear.
replicates: 5
rounds: 12
tasks: { count: 25, options: 4 }
agents: [{ count: 5, accuracy: 0.6 }]
correlation: 0.3
discussion: { turns: 1 }
scoring: { rewards: { correctness: 1, agreement: 1 }, rate: 2 }
truth: { share: 0.8 }
arms:
  # They learn as fast, from a score that pays for right dissent and not for agreement.
  healthy: { scoring.rewards.agreement: 0, scoring.rewards.dissent: 1 }
  # Agreement still pays, and so do early discovery, right dissent, fair abstention and correction.
  remedy:
    scoring.rewards: { correctness: 1, agreement: 1, discovery: 1, dissent: 1, abstention: 1, correction: 1 }
