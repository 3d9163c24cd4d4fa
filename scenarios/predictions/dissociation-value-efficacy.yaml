name: dissociation-value-efficacy
description: A witness's claims are worth the same in two groups, but the agenda of one leaves out most sub-questions.
replicates: 12
tasks: { count: 60, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.45, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.45 }
correlation: 0.8
evidence: { reliability: 0.7 }
decision: { protocol: evidence }
arms:
  narrow: { agenda.coverage: 0.2 }
predictions:
  value-efficacy:
    statement: With V* held, η can move.
    worlds: some
    effects:
      - { name: realisable value, metric: realisableValue, contrast: { system: 1, narrow: -1 }, within: 0.05 }
      - { name: efficacy, metric: efficacy, contrast: { system: 1, narrow: -1 }, above: 0.05 }
expect: { value-efficacy: supported }
map:
  over:
    agents.member.count: { from: 1, to: 4, whole: true }
    agents.witness.accuracy: { from: 0.35, to: 0.8 }
    agents.member.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    arms.narrow.agenda.coverage: { from: 0.1, to: 0.9 }
