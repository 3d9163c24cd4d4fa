name: 08-audit
description: One arm loses more of its records of sources, and another has abler members.
replicates: 12
tasks: { count: 100, options: 4 }
agents:
  - { name: witness, accuracy: 0.45, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.45 }
correlation: 0.8
evidence: { reliability: 0.7 }
decision: { protocol: evidence }
bookkeeping: { lostSources: 0.1 }
arms:
  careless: { bookkeeping.lostSources: 0.5 }
  abler: { agents.member.accuracy: 0.85 }
predictions:
  audit:
    statement: Audit completeness and accuracy can vary apart.
    worlds: some
    effects:
      - { name: audit lost by carelessness, metric: sourced, contrast: { system: 1, careless: -1 }, above: 0.05 }
      - { name: accuracy lost by carelessness, metric: accuracy, contrast: { system: 1, careless: -1 }, within: 0.05 }
      - { name: accuracy gained by ability, metric: accuracy, contrast: { abler: 1, system: -1 }, above: 0.05 }
      - { name: audit gained by ability, metric: sourced, contrast: { abler: 1, system: -1 }, within: 0.05 }
expect: { audit: supported }
map:
  over:
    agents.member.count: { from: 1, to: 3, whole: true }
    agents.witness.accuracy: { from: 0.35, to: 0.8 }
    agents.member.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    bookkeeping.lostSources: { from: 0, to: 0.4 }
