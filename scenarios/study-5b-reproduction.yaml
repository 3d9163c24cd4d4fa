name: study-5b-reproduction
description: >-
  Does a group go on producing unique true claims? All three channels of decay are on, and three probes tell them apart.
  Cells cross a surface and an anchored gate with dormancy whose revivals are published or not.
replicates: 20
rounds: 30
tasks: { count: 50, options: 4 }
agents: [{ count: 6, accuracy: 0.4 }]
correlation: 0.7
evidence: { readings: 1, reliability: 0.7 }
features:
  surface: { gap: 1.5, cost: 1 }
  anchored: { gap: 1.5, cost: 10 }
gates:
  review: { noise: 0.5, threshold: 1 }
decision: { protocol: evidence, lock: 3 }
adaptation: { strategy: mimic, rate: 0.1 }
absorption: { topics: 200, chance: 0.05 }
chilling: { chill: 0.3, recovery: 0.3 }
dormancy: { wakeOn: [new-evidence, appeal], time: 0.5, upkeep: 0.001, wakeCost: 0.01 }
probes:
  - { round: 20, kind: domain }
  - { round: 23, kind: criterion }
  - { round: 26, kind: members }
measures: [accuracy, transmission, dynamics]
sweep:
  gates.review.weights: { surface: { surface: 1 }, anchored: { anchored: 1 } }
  dormancy.publish: [false, true]
labels: { gates.review.weights: feature that the gate weighs }
