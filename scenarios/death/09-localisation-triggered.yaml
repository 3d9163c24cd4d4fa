name: 09-localisation-triggered
description: Three gates each stop half of a witness's claims for want of prestige, so the losses are equal and interact.
replicates: 84
tasks: { count: 20, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.4, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.4 }
evidence: { reliability: 0.85 }
gates:
  agenda: { weights: { prestige: 1 }, noise: 1, threshold: 1 }
  review: { weights: { prestige: 1 }, noise: 1, threshold: 1 }
  aggregation: { weights: { prestige: 1 }, noise: 1, threshold: 1 }
decision: { protocol: evidence }
arms:
  relabelled: { agents.witness.prestige: 4 }
domains:
  easy: { agents.member.accuracy: 0.5 }
  hard: {}
expect: { localisation: triggered }
