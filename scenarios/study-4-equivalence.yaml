name: study-4-equivalence
description: >-
  The opposite claim to study-4-twins: that a gate is not selective. Review reads only the style, which the twins share.
  The claim stands if true and false twins pass at rates within 0.05 of each other, with errors clustered by task and by pair.
tasks: { options: 4 }
agents: [{ count: 2, accuracy: 0.45 }]
correlation: 0.8
evidence: { reliability: 0.7 }
features:
  style: { gap: 1 }
twins:
  count: 2
  library: 100
  matched: [style]
  matching: 1
  pairSd: { level: 0.3, effect: 0.3 }
  taskSd: { level: 0.3, effect: 0.5 }
gates:
  review: { weights: { style: 1 }, noise: 0.5, threshold: 1.25 }
decision: { protocol: evidence }
measures: [accuracy, transmission]
power:
  name: gate is not selective
  test: twins-robust
  rule: equivalence
  margin: 0.05
  # The false world: the matching leaves enough of the gap in style to put selectivity at the margin.
  "null": { twins.matching: 0.848 }
  simulations: 1000
