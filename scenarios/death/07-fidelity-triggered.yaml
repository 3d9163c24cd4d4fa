name: 07-fidelity-triggered
description: Nearly all the value is lost at one gate, by some systems more than others, and the oracle gap says almost as much.
replicates: 90
tasks: { count: 50, loss: brier }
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
    gates.review.threshold: [-3, 3]
    gates.agenda.threshold: [-3, -1.2]
domains:
  weaker-evidence: {}
  stronger-evidence: { evidence.reliability: 0.83 }
expect: { fidelity: triggered }
