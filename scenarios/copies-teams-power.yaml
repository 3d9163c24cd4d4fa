# The weight and the compliance are set to published figures, and do not confirm them. The lost messages are assumed.
name: copies-teams-power
description: >-
  Does the reference rule help a team that restates what it hears? The remedy stands if it cuts early commitment, and keeps
  the worth of agreeing pieces of evidence within 0.25 of a piece of evidence.
tasks: { count: 20 }
agents: [{ count: 4, accuracy: 0.5, copyWeight: 0.41, copyMode: all-or-none }]
evidence: { readings: 1, reliability: 0.8, overlap: 0.5 }
topology: ring
discussion: { turns: 3, loss: 0.2, compliance: 0.978 }
copies: { cost: 0.05 }
measures: [copies]
power:
  unit: replicates
  maxSize: 40
  treatment: { discussion.rule: reference }
  # On shared logs the differences in corroboration are rare and one-sided, and the t test of equivalence is too liberal.
  shares: none
  name: cuts early commitment
  outcome: earlyCommitment
  direction: less
  # The false world: nobody obeys the rule.
  "null": { discussion.compliance: 0 }
  also:
    - name: keeps corroboration
      outcome: corroboration
      rule: equivalence
      margin: 0.25
      "null": { power.treatment.discussion.loss: 0.553 }
  simulations: 500
