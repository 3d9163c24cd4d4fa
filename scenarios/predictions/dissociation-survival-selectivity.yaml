name: dissociation-survival-selectivity
description: Two gates each pass half the true claims. One passes few false ones, and the other half of those too.
replicates: 12
tasks: { count: 80 }
agents: [{ count: 4 }]
evidence: { readings: 2 }
features: { cue: { gap: 2 } }
gates: { review: { weights: { cue: 1 }, threshold: 2 } }
decision: { protocol: evidence }
arms:
  blind: { features.cue.gap: 0, gates.review.threshold: 0 }
predictions:
  survival-selectivity:
    statement: With τ held, J can move.
    worlds: some
    effects:
      - { name: survival, metric: survival, contrast: { system: 1, blind: -1 }, within: 0.05 }
      - { name: selectivity, metric: selectivity, contrast: { system: 1, blind: -1 }, above: 0.05 }
expect: { survival-selectivity: supported }
map:
  over:
    agents.0.count: { from: 2, to: 7, whole: true }
    evidence.reliability: { from: 0.55, to: 0.9 }
    evidence.readings: { from: 1, to: 3, whole: true }
  kinds:
    gap:
      faint: { features.cue.gap: 0.25, gates.review.threshold: 0.25 }
      plain: { features.cue.gap: 1, gates.review.threshold: 1 }
      wide: { features.cue.gap: 3, gates.review.threshold: 3 }
