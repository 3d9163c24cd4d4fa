# The reader's weight and the declaration are set to published figures, and do not confirm them. The overreach is assumed.
name: copies-power
description: >-
  Does telling a reader about copies help? Each task has two logs, one reading stated three times and three independent
  pieces of evidence, read with and without the declaration. The remedy stands if it cuts early commitment on the first, and keeps
  three agreeing pieces of evidence worth more than two, enough to commit, on the second.
agents:
  - { name: restated, accuracy: 0.5, copyWeight: 0.42, copyMode: all-or-none }
  - { name: corroborated, accuracy: 0.5, copyWeight: 0.42, copyMode: all-or-none, evidence: { readings: 3 } }
evidence: { readings: 1, reliability: 0.8 }
topology: star
copies: { statements: 3, cost: 0.05 }
measures: [copies]
power:
  treatment: { copies.declaration: 0.82, copies.overreach: 0.1 }
  name: keeps corroboration
  outcome: { metric: corroboration, agent: corroborated }
  rule: equivalence
  margin: 1
  # The false world: the declaration makes the reader take agreeing readings for copies.
  "null": { power.treatment.copies.overreach: 0.535 }
  also:
    - name: cuts early commitment
      outcome: { metric: earlyCommitment, agent: restated }
      direction: less
      "null": { power.treatment.copies.declaration: 0, power.treatment.copies.overreach: 0 }
  simulations: 2000
