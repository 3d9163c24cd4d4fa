name: 07-agenda-and-veto
description: The agenda covers half the sub-questions. A witness may add its own, veto the decision, or do neither.
replicates: 12
tasks: { count: 100, options: 4 }
agents:
  - { name: witness, accuracy: 0.45, evidence: { readings: 1 } }
  - { name: member, count: 2, accuracy: 0.45 }
correlation: 0.8
evidence: { reliability: 0.7 }
agenda: { coverage: 0.5 }
decision: { protocol: evidence }
arms:
  propose: { agents.witness.propose: true }
  veto: { agents.witness.veto: true }
predictions:
  agenda-and-veto:
    statement: Agenda power and veto power can be told apart by their effects on admission and blocking.
    # It fails only if they are always collinear. They are not where the veto blocks and admits nothing, and proposing admits.
    worlds: some
    effects:
      - name: admission by agenda power
        metric: soundTransmission
        stage: agenda
        contrast: { propose: 1, system: -1 }
        above: 0.05
      - { name: blocking by veto power, metric: vetoes, contrast: { veto: 1, system: -1 }, above: 0.05 }
      - name: admission by veto power
        metric: soundTransmission
        stage: agenda
        contrast: { veto: 1, system: -1 }
        within: 0.05
expect: { agenda-and-veto: supported }
map:
  over:
    agents.member.count: { from: 1, to: 6, whole: true }
    agents.witness.accuracy: { from: 0.35, to: 0.8 }
    agents.member.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    agenda.coverage: { from: 0.1, to: 1 }
