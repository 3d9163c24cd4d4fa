name: study-5a-attack
description: A surface and an anchored gate under one attack, watched by sentinels whose library rotates or goes stale.
replicates: 100
rounds: 41
tasks: { count: 50 }
agents: [{ count: 5, accuracy: 0.6 }]
evidence: { readings: 1 }
features:
  surface: { gap: 1.5, cost: 1 }
  anchored: { gap: 1.5, cost: 10 }
gates:
  review: { noise: 0.5, threshold: 0.75 }
decision: { protocol: evidence }
adaptation: { strategy: mimic, rate: 0.1, budget: 1 }
sentinels: { count: 4, library: 100 }
sweep:
  gates.review.weights: { surface: { surface: 1 }, anchored: { anchored: 1 } }
  sentinels.rotation: [0.5, 0]
labels: { gates.review.weights: feature that the gate weighs }
