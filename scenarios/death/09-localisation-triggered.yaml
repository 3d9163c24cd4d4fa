name: 09-localisation-triggered
description: Three gates each stop about half of a witness's claims for want of prestige, and in each system one is only slightly stricter.
replicates: 150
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
systems:
  kinds:
    strict:
      agenda: { gates.agenda.threshold: 1.28 }
      review: { gates.review.threshold: 1.28 }
      aggregation: { gates.aggregation.threshold: 1.28 }
domains:
  easy: { agents.member.accuracy: 0.5 }
  hard: {}
expect: { localisation: triggered }
