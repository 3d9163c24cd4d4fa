name: reversibility
description: >-
  Two groups whose gate loses the same value of one witness's evidence. In one, appeals are heard before the decision locks and repay their cost.
  In the other they take so long that they cost as much and change little but the record.
replicates: 50
tasks: { count: 100, options: 4 }
agents:
  - { name: witness, accuracy: 0.4, evidence: { readings: 1 } }
  - { name: member, count: 3, accuracy: 0.4 }
correlation: 0.7
evidence: { reliability: 0.8 }
features:
  cue: { gap: 1 }
gates:
  review: { weights: { cue: 1 }, threshold: 1.5 }
decision: { protocol: evidence, lock: 3 }
dormancy: { wakeOn: [appeal], appeal: 0.9, upkeep: 0.02, wakeCost: 0.1 }
measures: [accuracy, dynamics]
sweep:
  dormancy.time: [0.5, 100]
