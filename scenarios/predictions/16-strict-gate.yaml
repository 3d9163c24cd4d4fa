name: 16-strict-gate
description: A gate is lenient or strict, and what it excludes can wake before the decision locks, or never.
replicates: 12
tasks: { count: 150, options: 4 }
agents: [{ count: 3, accuracy: 0.45 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.7 }
features: { cue: { gap: 1 } }
gates: { review: { weights: { cue: 1 }, threshold: 0 } }
decision: { protocol: evidence, lock: 3 }
dormancy: { time: 0.5 }
arms:
  strict: { gates.review.threshold: 2 }
  final: { dormancy: null }
  strict-final: { gates.review.threshold: 2, dormancy: null }
predictions:
  strict-gate:
    statement: The more reversible exclusion is, the stricter a gate can be at no loss.
    effects:
      - name: loss that reversal spares a strict gate
        metric: loss
        contrast: { strict-final: 1, final: -1, strict: -1, system: 1 }
        above: 0.05
      - { name: loss of a strict gate with reversal, metric: loss, contrast: { strict: 1, system: -1 }, below: 0.05 }
expect: { strict-gate: supported }
map:
  over:
    agents.0.count: { from: 2, to: 7, whole: true }
    agents.0.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    features.cue.gap: { from: 0.5, to: 3 }
    dormancy.time: { from: 0, to: 3 }
    dormancy.wakeOn: [[appeal], [new-evidence, confidence, conflict, appeal]]
