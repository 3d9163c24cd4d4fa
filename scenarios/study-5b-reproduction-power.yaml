name: study-5b-reproduction-power
description: >-
  Does publishing revivals keep a group voicing unique true claims? Publication is crossed with a surface and an anchored
  gate, with all three channels of decay on. A replicate is one game of 20 rounds. Chilling stands if regeneration in the
  last round is higher with publication, and is rejected if revival does not slow its fall.
rounds: 20
tasks: { count: 1, options: 4 }
agents: [{ count: 3, accuracy: 0.4 }]
correlation: 0.7
evidence: { readings: 10, reliability: 0.7 }
features:
  surface: { gap: 1.5, cost: 1 }
  anchored: { gap: 1.5, cost: 10 }
gates:
  review: { weights: { surface: 1 }, noise: 0.5, threshold: 1 }
decision: { protocol: evidence, lock: 3 }
adaptation: { strategy: mimic, rate: 0.1 }
absorption: { topics: 40, chance: 0.05 }
chilling: { chill: 0.3, recovery: 0.3 }
dormancy: { wakeOn: [new-evidence, appeal], time: 0.5, upkeep: 0.001, wakeCost: 0.01, publish: true }
measures: [accuracy, transmission, dynamics]
power:
  unit: replicates
  maxSize: 8
  factors:
    gate:
      levels: { surface: {}, anchored: { gates.review.weights: { anchored: 1 } } }
    revivals:
      levels: { private: { dormancy.publish: false }, published: {} }
  name: publication keeps g
  outcome: regeneration
  contrast: revivals
  direction: greater
  # The false world: nobody is chilled, and g falls by absorption alone.
  "null": { chilling.chill: 0 }
  simulations: 100
