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
    statement: More turns raise likeness and lower unique sound survival; isolation and delayed sharing reverse it.
    effects:
      - { name: likeness by turns, metric: consensus, contrast: { system: 1, short: -1 }, above: 0.05 }
      - { name: survival by turns, metric: survival, contrast: { system: 1, short: -1 }, below: -0.05 }
      - { name: likeness by isolation, metric: consensus, contrast: { isolated: 1, system: -1 }, below: -0.05 }
      - { name: survival by isolation, metric: survival, contrast: { isolated: 1, system: -1 }, above: 0.05 }
      - { name: likeness by delay, metric: consensus, contrast: { delayed: 1, system: -1 }, below: -0.05 }
      - { name: survival by delay, metric: survival, contrast: { delayed: 1, system: -1 }, above: 0.05 }
expect: { turns: contradicted }
