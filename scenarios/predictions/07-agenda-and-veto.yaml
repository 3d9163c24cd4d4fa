name: 07-agenda-and-veto
description: The agenda covers half the sub-questions. A witness may add its own, veto the decision, do both or do neither.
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
  both: { agents.witness.propose: true, agents.witness.veto: true }
predictions:
  agenda-and-veto:
    statement: Agenda power moves admission, veto power moves blocking, separably.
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
      - { name: blocking by agenda power, metric: vetoes, contrast: { both: 1, veto: -1 }, within: 0.05 }
expect: { agenda-and-veto: contradicted }
