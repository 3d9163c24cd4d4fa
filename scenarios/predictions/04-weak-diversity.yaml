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
    statement: High D_R with low ability and many false claims brings no benefit.
    effects:
      # Among like agents on like tasks, D_R is a falling function of the error correlation.
      - { name: decorrelation, metric: errorCorrelation, contrast: { alike: 1, system: -1 }, above: 0.05 }
      - { name: accuracy, metric: accuracy, contrast: { system: 1, alike: -1 }, below: 0.05 }
expect: { weak-diversity: contradicted }
