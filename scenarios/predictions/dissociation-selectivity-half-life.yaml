name: dissociation-selectivity-half-life
description: Two gates start equally selective, but the feature of one is ten times as costly to fake.
replicates: 20
rounds: 2
tasks: { count: 60 }
agents: [{ count: 4 }]
evidence: { readings: 3, reliability: 0.6 }
features: { cue: { gap: 2, cost: 10 } }
gates: { review: { weights: { cue: 1 }, threshold: 1 } }
adaptation: { strategy: mimic, rate: 0.7 }
arms:
  cheap: { features.cue.cost: 1 }
predictions:
  selectivity-half-life:
    statement: With J held, its half-life can move.
    worlds: some
    effects:
      - { name: selectivity at first, metric: selectivity, round: 0, contrast: { system: 1, cheap: -1 }, within: 0.05 }
      - { name: selectivity kept, metric: selectivityKept, contrast: { system: 1, cheap: -1 }, above: 0.05 }
expect: { selectivity-half-life: supported }
map:
  over:
    adaptation.strategy: [mimic, climb]
    adaptation.rate: { from: 0.1, to: 1, scale: log }
    rounds: { from: 2, to: 10, whole: true }
    evidence.reliability: { from: 0.55, to: 0.9 }
    features.cue.gap: { from: 1, to: 3 }
    features.cue.cost: { from: 1, to: 20, scale: log }
