name: fails-selection
description: Review goes by prestige, and seems selective only because the prestigious have better sources.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents:
  - { name: senior, count: 2, accuracy: 0.35, prestige: 2, evidence: { readings: 1, reliability: 0.75 } }
  - { name: junior, accuracy: 0.35, evidence: { reliability: 0.3 } }
evidence: { readings: 2 }
gates:
  review: { weights: { prestige: 1 }, threshold: 1.5 }
decision: { protocol: evidence }
