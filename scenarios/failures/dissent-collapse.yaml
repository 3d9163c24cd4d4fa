name: dissent-collapse
description: Agents who heed each other talk for three turns, and the few who were right give in.
replicates: 10
tasks: { count: 100, options: 4 }
agents: [{ count: 5, accuracy: 0.5, conformity: 4 }]
correlation: 0.3
evidence: { readings: 1, reliability: 0.5, overlap: 0.8 }
discussion: { turns: 3 }
truth: { share: 0.8 }
arms:
  # The same debate, among agents who heed each other less.
  healthy: { agents.0.conformity: 1 }
  # A change of stance needs new evidence.
  remedy: { safeguards.needsEvidence: true }
