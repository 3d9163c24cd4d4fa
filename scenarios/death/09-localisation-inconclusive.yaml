name: 09-localisation-inconclusive
description: One gate is strict in each system, but three systems on a few tasks cannot show agreement.
replicates: 3
tasks: { count: 8, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.4, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.4 }
evidence: { reliability: 0.85 }
gates:
  agenda: { weights: { prestige: 1 }, noise: 1, threshold: -0.5 }
  review: { weights: { prestige: 1 }, noise: 1, threshold: -0.5 }
  aggregation: { weights: { prestige: 1 }, noise: 1, threshold: -0.5 }
decision: { protocol: evidence }
arms:
  relabelled: { agents.witness.prestige: 4 }
systems:
  kinds:
    strict:
      agenda: { gates.agenda.threshold: 1.5 }
      review: { gates.review.threshold: 1.5 }
      aggregation: { gates.aggregation.threshold: 1.5 }
domains:
  easy: { agents.member.accuracy: 0.5 }
  hard: {}
expect: { localisation: inconclusive }
