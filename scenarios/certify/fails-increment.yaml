name: fails-increment
description: One witness has sources of its own, and the other members all read the same ones.
replicates: 10
tasks: { count: 100, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.35 }
  - { name: reader, count: 2, accuracy: 0.35, evidence: { overlap: 1 } }
evidence: { readings: 2, reliability: 0.6 }
features:
  lineage: { gap: 2, cost: 20 }
gates:
  review: { weights: { lineage: 1 }, threshold: 1 }
decision: { protocol: evidence }
