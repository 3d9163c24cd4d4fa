name: 12-full-set
description: Systems of two sizes, families and decision makers pass every claim, pass the true ones, or lose most at one of two gates.
replicates: 400
tasks: { count: 30, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 3, reliability: 0.6 }
features: { lineage: { gap: 4 } }
gates:
  agenda: { weights: { lineage: 1 }, threshold: -100 }
  review: { weights: { lineage: 1 }, threshold: -100 }
decision: { protocol: evidence }
arms:
  silent: { agents.0.voice: 0 }
  oracle: { decision.protocol: bayes }
systems:
  ranges:
    agents.0.count: [2, 3]
  kinds:
    family: { apart: { correlation: 0.2 }, alike: { correlation: 0.8 } }
    protocol: { exact: {}, naive: { decision.assumedCorrelation: 0 } }
    gate:
      open: {}
      discerning: { gates.review.threshold: 2 }
      strict-agenda: { gates.agenda.threshold: 5 }
      strict-review: { gates.review.threshold: 5 }
predictions:
  full-set:
    statement: The full set of measures predicts or diagnoses held-out systems better than simple rivals.
    # It adds nothing only if the rivals match it in both.
    join: any
    effects:
      - { name: over simple predictors, condition: external, clause: family, above: 0.05 }
      - { name: diagnosis over the oracle gap, condition: fidelity, clause: diagnosis, above: 0.05 }
expect: { full-set: supported }
map:
  points: 20
  over:
    agents.0.accuracy: { from: 0.55, to: 0.8 }
    evidence.reliability: { from: 0.55, to: 0.9 }
    evidence.readings: { from: 1, to: 3, whole: true }
    features.lineage.gap: { from: 1, to: 5 }
