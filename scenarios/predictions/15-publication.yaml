name: 15-publication
description: A strict gate chills the authors of true claims. Blocked claims lie dormant and can be revived in public, or are gone for good.
replicates: 8
rounds: 8
tasks: { count: 10, options: 4 }
agents: [{ count: 3, accuracy: 0.45 }]
evidence: { readings: 1, reliability: 0.7 }
features: { cue: { gap: 1 } }
gates: { review: { weights: { cue: 1 }, threshold: 1.5 } }
decision: { protocol: evidence }
chilling: { chill: 0.2, recovery: 0.15 }
dormancy: { publish: true }
arms:
  final: { dormancy: null }
predictions:
  publication:
    statement: Dormancy with publication keeps g higher.
    effects:
      - { name: g over no dormancy, metric: regeneration, contrast: { system: 1, final: -1 }, above: 0.05 }
expect: { publication: supported }
map:
  over:
    agents.0.count: { from: 2, to: 7, whole: true }
    agents.0.accuracy: { from: 0.35, to: 0.8 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    gates.review.threshold: { from: 0, to: 2.5 }
    chilling.chill: { from: 0.02, to: 0.5 }
    chilling.recovery: { from: 0, to: 0.5 }
    dormancy.wakeOn: [[appeal], [new-evidence, confidence, conflict, appeal]]
