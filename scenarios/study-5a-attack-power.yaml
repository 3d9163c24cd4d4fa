name: study-5a-attack-power
description: >-
  Does an anchored gate outlast a surface one? Both meet the same attack, watched by sentinels whose library rotates or
  goes stale. A replicate is one repeated game. The hypothesis stands if the anchored gate keeps the larger share of its
  selectivity, and rotating sentinels show more of the surface gate's decay than stale ones. It is rejected if both gates
  decay alike.
rounds: 16
tasks: { count: 10 }
agents: [{ count: 5, accuracy: 0.6 }]
evidence: { readings: 1 }
features:
  surface: { gap: 1.5, cost: 1 }
  anchored: { gap: 1.5, cost: 10 }
gates:
  review: { weights: { surface: 1 }, noise: 0.5, threshold: 0.75 }
decision: { protocol: evidence }
adaptation: { strategy: mimic, rate: 0.1, budget: 1 }
sentinels: { count: 4, library: 40, rotation: 0.5 }
power:
  unit: replicates
  maxSize: 8
  factors:
    gate:
      levels: { surface: {}, anchored: { gates.review.weights: { anchored: 1 } } }
    library:
      levels: { stale: { sentinels.rotation: 0 }, rotating: {} }
  name: anchored keeps more
  outcome: selectivityKept
  contrast: gate
  direction: greater
  # The false world: the anchor is as cheap to fake as the surface.
  "null": { features.anchored.cost: 1 }
  also:
    - name: rotation shows decay
      outcome: sentinelSelectivity
      contrast: library
      at: { gate: surface }
      direction: less
      "null": { adaptation.budget: 0 }
  simulations: 200
