name: study-4-twins
description: >-
  Do the gates tell a true claim from its false twin, and where is the value of true claims lost? Twins matched in style
  pass three gates, and each dropped true claim is restored, in one family of agents and then in a held-out one. The
  hypothesis stands if the first family's gates are selective, with errors clustered by task and by pair, if true claims
  have realisable value, and if opening review wins value back in both families.
tasks: { options: 4 }
agents: [{ count: 2, accuracy: 0.45 }]
correlation: 0.8
evidence: { reliability: 0.7 }
features:
  style: { gap: 1 }
  lineage: { gap: 1.5 }
twins:
  count: 2
  library: 100
  matched: [style]
  pairSd: { level: 0.3, effect: 0.3 }
  taskSd: { level: 0.3, effect: 0.5 }
gates:
  agenda: { weights: { style: 1 }, threshold: -1 }
  review: { weights: { style: 1, lineage: 0.5 }, noise: 0.5, threshold: 2 }
  aggregation: { weights: { style: 1 }, noise: 0.5, threshold: -1 }
decision: { protocol: evidence }
measures: [accuracy, transmission, fidelity]
power:
  factors:
    family:
      shares: none
      levels: { first: {}, held-out: { agents.0.accuracy: 0.55, correlation: 0.6 } }
  name: gates are selective
  test: twins-robust
  contrast: { first: 1 }
  direction: greater
  # The false world: lineage favours the sound twin on some tasks and pairs, and as often the false one.
  # Review is centred there, since off centre the spread of that effect alone gives a little selectivity.
  "null": { features.lineage.gap: 0, gates.review.threshold: 1 }
  also:
    - name: claims have value
      outcome: realisableValue
      contrast: { first: 0.5, held-out: 0.5 }
      direction: greater
      # The null world of the next three: only sound twins get past the agenda, and the comparator has room for one.
      # A restored claim takes the place of another just as sound, so it helps on some tasks and hurts on as many.
      # The Brier loss feels that on most tasks; the answer itself changes too rarely for a test to go wrong.
      "null": &displaced
        tasks.loss: brier
        agents.0.count: 6
        twins.count: 6
        evidence: { kind: excludes, reliability: 0.99 }
        features.lineage.gap: 20
        gates.agenda: { weights: { lineage: 1 }, threshold: 10 }
        gates.review: { noise: 1, threshold: -0.6 }
        gates.aggregation: { noise: 1, threshold: -100 }
        decision.window: 1
    - name: review loses it
      outcome: { metric: gateLoss, stage: review }
      contrast: { first: 1 }
      direction: greater
      "null": *displaced
    - name: and again when held out
      outcome: { metric: gateLoss, stage: review }
      contrast: { held-out: 1 }
      direction: greater
      "null": *displaced
  simulations: 300
