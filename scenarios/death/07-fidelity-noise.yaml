name: 07-fidelity-noise
description: Systems stop claims at different gates, but the claims are guesses and no value is lost.
replicates: 44
tasks: { count: 36, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 2, reliability: 0.5 }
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
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { fidelity: inconclusive }
