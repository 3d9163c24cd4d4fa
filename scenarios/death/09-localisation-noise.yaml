name: 09-localisation-noise
description: In each system one gate stops most of a witness's claims, but they are guesses and restoring them saves nothing.
replicates: 48
tasks: { count: 20, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.4, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.4 }
evidence: { reliability: 0.25 }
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
expect: { localisation: triggered }
