name: 13-reversibility-triggered
description: Appeals are costly and the decision locks early, so revival costs a little more than it wins back.
replicates: 48
tasks: { count: 80, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.4, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.4 }
evidence: { reliability: 0.8 }
features:
  cue: { gap: 1 }
gates:
  review: { weights: { cue: 1 }, threshold: 1.5 }
decision: { protocol: evidence, lock: 1.5 }
dormancy: { wakeOn: [appeal], appeal: 0.9, upkeep: 0.005, wakeCost: 0.22 }
systems:
  ranges:
    dormancy.time: [0.2, 0.5, 1, 2, 5, 10, 20]
domains:
  easy: { agents.member.accuracy: 0.5 }
  hard: {}
expect: { reversibility: triggered }
