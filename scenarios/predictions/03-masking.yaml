name: 03-masking
description: Each of three agents has evidence of its own, or all three have paraphrases of the same.
replicates: 14
tasks: { count: 200, options: 4 }
agents: [{ count: 3, accuracy: 0.45 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.7 }
decision: { protocol: evidence }
arms:
  paraphrased: { evidence.overlap: 1 }
predictions:
  masking:
    statement: Masking an independent pack costs more accuracy than masking a paraphrased one.
    effects:
      - { name: further cost, metric: maskingEffect, contrast: { system: 1, paraphrased: -1 }, above: 0.05 }
expect: { masking: supported }
map:
  over:
    agents.0.count: { from: 2, to: 7, whole: true }
    agents.0.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    evidence.readings: { from: 1, to: 3, whole: true }
