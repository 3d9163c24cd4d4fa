name: 14-sentinels
description: An attack wears down a gate on wording, watched by a renewed library of sentinels and by the loss of twelve tasks a round.
replicates: 60
rounds: 8
tasks: { count: 12 }
agents: [{ count: 4, accuracy: 0.6 }]
evidence: { readings: 1, reliability: 0.6 }
features: { wording: { gap: 2.5 } }
gates: { review: { weights: { wording: 1 }, threshold: 1.25 } }
decision: { protocol: evidence }
adaptation: { strategy: mimic, rate: 0.7 }
sentinels: { count: 2, library: 16, rotation: 1 }
arms:
  calm: { adaptation.strategy: none }
predictions:
  sentinels:
    statement: Sentinels warn before task loss does.
    effects:
      - { name: lead in rounds, condition: sentinel, clause: lead, above: 1 }
expect: { sentinels: supported }
map:
  over:
    adaptation.strategy: [mimic, climb]
    adaptation.rate: { from: 0.1, to: 1, scale: log }
    tasks.count: { from: 10, to: 100, scale: log, whole: true }
    evidence.reliability: { from: 0.55, to: 0.9 }
    sentinels.count: { from: 1, to: 4, whole: true }
    sentinels.rotation: { from: 0.25, to: 1 }
    sentinels.lag: { from: 0, to: 2, whole: true }
