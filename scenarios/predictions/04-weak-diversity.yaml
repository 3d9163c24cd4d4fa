name: 04-weak-diversity
description: Five independent agents whose answers and claims are wrong two times in three, against five as weak who err alike.
replicates: 20
tasks: { count: 100, options: 4 }
agents: [{ count: 5, accuracy: 0.33 }]
evidence: { readings: 1, reliability: 0.33 }
decision: { protocol: evidence }
arms:
  alike: { correlation: 0.8, evidence.overlap: 1 }
predictions:
  weak-diversity:
    statement: With low ability and many false claims, high D_R can bring no benefit, so it must not be read as independence.
    worlds: some
    effects:
      # Among like agents on like tasks, D_R is a falling function of the error correlation.
      - { name: decorrelation, metric: errorCorrelation, contrast: { alike: 1, system: -1 }, above: 0.05 }
      - { name: accuracy, metric: accuracy, contrast: { system: 1, alike: -1 }, below: 0.05 }
expect: { weak-diversity: inconclusive }
map:
  # Low ability and many false claims are the premise, so these ranges stop short of the defaults.
  over:
    agents.0.count: { from: 2, to: 7, whole: true }
    agents.0.accuracy: { from: 0.26, to: 0.45 }
    evidence.reliability: { from: 0.26, to: 0.45 }
    correlation: { from: 0, to: 0.5 }
    decision.protocol: [majority, evidence]
