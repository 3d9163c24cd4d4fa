name: lost-minority
description: Independent evidence inside a panel whose errors are alike, and a review gate that wastes it.
replicates: 50
tasks: { count: 400, options: 4 }
agents: [{ count: 5, accuracy: 0.45 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.7 }
features:
  style: { gap: 0 }
  lineage: { gap: 2 }
gates:
  agenda: { weights: { lineage: 1 }, threshold: 0 }
  review: { weights: { style: 1 }, threshold: 0.8 }
decision: { protocol: evidence }
measures: [accuracy, transmission, fidelity]
