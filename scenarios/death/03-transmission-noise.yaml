name: 03-transmission-noise
description: Systems differ in how many true claims their gate lets through, but the claims are true only by luck.
replicates: 220
tasks: { count: 20, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.5 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
systems:
  ranges:
    gates.review.threshold: { from: 2, to: 6 }
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { transmission: triggered }
