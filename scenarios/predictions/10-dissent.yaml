name: 10-dissent
description: A gate has room for two claims, and keeps those that speak against the first plurality, or two by lot.
replicates: 24
tasks: { count: 600, options: 4 }
agents: [{ count: 5, accuracy: 0.45 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.6 }
gates: { review: { weights: { disagreement: 4 }, noise: 1, threshold: -100, capacity: 2 } }
decision: { protocol: evidence }
arms:
  lot: { gates.review.weights.disagreement: 0 }
predictions:
  dissent:
    statement: Keeping the most dissenting messages may raise both T⁺ and T⁻, without utility.
    worlds: some
    effects:
      - { name: sound transmission, metric: soundTransmission, contrast: { system: 1, lot: -1 }, above: 0.05 }
      - { name: false transmission, metric: falseTransmission, contrast: { system: 1, lot: -1 }, above: 0.05 }
      - { name: accuracy, metric: accuracy, contrast: { system: 1, lot: -1 }, below: 0.05 }
expect: { dissent: inconclusive }
map:
  over:
    agents.0.count: { from: 3, to: 7, whole: true }
    agents.0.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    gates.review.weights.disagreement: { from: 1, to: 6 }
  kinds:
    room:
      two claims: {}
      unlimited: { gates.review.capacity: null, gates.review.threshold: 0 }
