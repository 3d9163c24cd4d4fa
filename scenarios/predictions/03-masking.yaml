name: 03-masking
description: Each of three agents has a pack of its own, or all three have paraphrases of one.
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
    statement: Masking an independent pack costs accuracy; masking a paraphrased one does not.
    effects:
      - { name: cost of an independent pack, metric: maskingEffect, above: 0.05 }
      - { name: cost of a paraphrased pack, metric: maskingEffect, contrast: { paraphrased: 1 }, within: 0.05 }
expect: { masking: supported }
