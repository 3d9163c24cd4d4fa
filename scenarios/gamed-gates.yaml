name: gamed-gates
description: Two gates that start equally selective. One weighs a feature that is cheap to fake, the other a costly one.
replicates: 100
rounds: 101
tasks: { count: 100 }
agents: [{ count: 5 }]
evidence: { readings: 1 }
features:
  surface: { gap: 1.5, cost: 1 }
  anchored: { gap: 1.5, cost: 10 }
gates:
  review: { noise: 0.5, threshold: 0.75 }
adaptation: { strategy: mimic, rate: 0.1 }
sweep:
  gates.review.weights: { surface: { surface: 1 }, anchored: { anchored: 1 } }
labels: { gates.review.weights: feature that the gate weighs }
