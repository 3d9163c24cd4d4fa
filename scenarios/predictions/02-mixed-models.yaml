name: 02-mixed-models
description: Mixed models err further apart than like ones of equal ability, with or without their own evidence and a decision maker that reads it.
replicates: 12
tasks: { count: 50, options: 4 }
agents: [{ count: 5, accuracy: 0.45 }]
correlation: 0.2
evidence: { readings: 1, reliability: 0.6 }
decision: { protocol: evidence }
arms:
  like: { correlation: 0.8, evidence.overlap: 1 }
  one-pack: { evidence.overlap: 1 }
  vote: { decision.protocol: majority }
  one-pack-vote: { evidence.overlap: 1, decision.protocol: majority }
  like-vote: { correlation: 0.8, evidence.overlap: 1, decision.protocol: majority }
predictions:
  mixed-models:
    statement: Mixed models beat like ones only with incremental evidence and a comparator that passes it.
    effects:
      # “Only with” promises no gain where both are there. It rules out a gain where either is missing.
      - { name: gain with one pack, metric: accuracy, contrast: { one-pack: 1, like: -1 }, below: 0.05 }
      - { name: gain under a vote, metric: accuracy, contrast: { vote: 1, like-vote: -1 }, below: 0.05 }
      - { name: gain with neither, metric: accuracy, contrast: { one-pack-vote: 1, like-vote: -1 }, below: 0.05 }
expect: { mixed-models: contradicted }
map:
  over:
    agents.0.count: { from: 3, to: 7, whole: true }
    agents.0.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.6 }
    evidence.reliability: { from: 0.4, to: 0.9 }
