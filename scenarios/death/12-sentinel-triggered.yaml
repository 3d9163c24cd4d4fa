name: 12-sentinel-triggered
description: The library rotates too slowly, so the operator learns more of its pairs than the margin allows.
replicates: 40
rounds: 8
tasks: { count: 12 }
agents: [{ count: 4, accuracy: 0.6 }]
evidence: { readings: 1, reliability: 0.6 }
features:
  wording: { gap: 2.5 }
gates:
  review: { weights: { wording: 1 }, threshold: 1.25 }
decision: { protocol: evidence }
adaptation: { strategy: mimic, rate: 0.7 }
sentinels: { count: 2, library: 16, rotation: 0.17, vaccination: 0.1 }
arms:
  calm: { adaptation.strategy: none }
domains:
  easy: { agents.0.accuracy: 0.7 }
  hard: {}
expect: { sentinel: triggered }
