name: dissociation-survival-selectivity
description: Two gates each pass half the sound claims. One passes few false ones, and the other half of those too.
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
    statement: With τ held, J moves.
    effects:
      - { name: survival, metric: survival, contrast: { system: 1, blind: -1 }, within: 0.05 }
      - { name: selectivity, metric: selectivity, contrast: { system: 1, blind: -1 }, above: 0.05 }
expect: { survival-selectivity: supported }
