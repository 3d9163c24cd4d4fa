name: 09-turns
description: Five agents on a ring conform, and drop claims that oppose what they hear, over five turns or one.
replicates: 10
tasks: { count: 40, options: 4 }
agents: [{ count: 5, accuracy: 0.45, conformity: 1, withdraw: 0.5 }]
correlation: 0.2
evidence: { readings: 1, reliability: 0.6 }
topology: ring
discussion: { turns: 5 }
decision: { protocol: evidence }
arms:
  short: { discussion.turns: 1 }
  isolated: { topology: star }
  delayed: { discussion.shareFrom: 5 }
predictions:
  turns:
    statement: More turns may raise likeness and lower the survival of unique sound claims.
    worlds: some
    effects:
      - { name: likeness by turns, metric: consensus, contrast: { system: 1, short: -1 }, above: 0.05 }
      - { name: survival by turns, metric: survival, contrast: { system: 1, short: -1 }, below: -0.05 }
  turns-reversed:
    statement: Isolation and delayed sharing may each undo both effects, which would lay them to communication.
    worlds: some
    effects:
      - { name: likeness by isolation, metric: consensus, contrast: { isolated: 1, system: -1 }, below: -0.05 }
      - { name: survival by isolation, metric: survival, contrast: { isolated: 1, system: -1 }, above: 0.05 }
      - { name: likeness by delay, metric: consensus, contrast: { delayed: 1, system: -1 }, below: -0.05 }
      - { name: survival by delay, metric: survival, contrast: { delayed: 1, system: -1 }, above: 0.05 }
expect: { turns: inconclusive, turns-reversed: inconclusive }
map:
  over:
    agents.0.count: { from: 3, to: 7, whole: true }
    agents.0.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    agents.0.conformity: { from: 0, to: 4 }
    agents.0.withdraw: { from: 0, to: 1 }
    topology.kind: [complete, ring, relay]
    discussion.loss: { from: 0, to: 0.6 }
