name: 05-majority
description: One witness in five holds a piece of evidence. The group votes, or a decision maker weighs the evidence.
replicates: 10
tasks: { count: 15, options: 4 }
agents:
  - { name: witness, accuracy: 0.45, evidence: { readings: 1 } }
  - { name: member, count: 4, accuracy: 0.45 }
correlation: 0.8
evidence: { reliability: 0.7 }
arms:
  evidence: { decision.protocol: evidence }
predictions:
  majority:
    statement: Majority lowers τ or η of minority sound claims against the evidence protocol.
    # The source counts it refuted only if neither differs.
    join: any
    effects:
      - { name: survival lost, metric: survival, contrast: { evidence: 1, system: -1 }, above: 0.05 }
      - { name: efficacy lost, metric: efficacy, contrast: { evidence: 1, system: -1 }, above: 0.05 }
expect: { majority: supported }
map:
  over:
    agents.member.count: { from: 1, to: 6, whole: true }
    agents.witness.accuracy: { from: 0.35, to: 0.8 }
    agents.member.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    discussion.turns: { from: 0, to: 2, whole: true }
