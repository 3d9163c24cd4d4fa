name: 07-fidelity-survived
description: Systems lose more or less value, some at the agenda and some at review.
replicates: 44
tasks: { count: 36, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.8 }
features: { lineage: { gap: 0 } }
gates:
  agenda: { weights: { lineage: 1 }, threshold: -3 }
  review: { weights: { lineage: 1 }, threshold: -3 }
decision: { protocol: evidence }
arms:
  oracle: { decision.protocol: bayes }
systems:
  ranges:
    gates.agenda.threshold: [-3, 3]
    gates.review.threshold: [-3, 3]
  kinds:
    bottleneck: { agenda: { gates.review.threshold: -3 }, review: { gates.agenda.threshold: -3 } }
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.83 }
expect: { fidelity: survived }
