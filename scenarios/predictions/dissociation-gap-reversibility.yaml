name: dissociation-gap-reversibility
description: Two gates waste the same value of a witness's claims. Appeals are heard before the decision locks, or long after.
replicates: 12
tasks: { count: 150, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.45, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.45 }
correlation: 0.8
evidence: { reliability: 0.7 }
features: { cue: { gap: 1 } }
gates: { review: { weights: { cue: 1 }, threshold: 1.5 } }
decision: { protocol: evidence, lock: 3 }
dormancy: { wakeOn: [appeal], appeal: 0.9, time: 0.5, upkeep: 0.005, wakeCost: 0.02 }
arms:
  slow: { dormancy.time: 100 }
predictions:
  gap-reversibility:
    statement: With Γ⁺ held, reversibility can move.
    worlds: some
    effects:
      - { name: gap, metric: gapBeforeRevival, contrast: { system: 1, slow: -1 }, within: 0.05 }
      - { name: net reversibility, metric: netReversibility, contrast: { system: 1, slow: -1 }, above: 0.05 }
expect: { gap-reversibility: supported }
map:
  over:
    agents.member.count: { from: 1, to: 3, whole: true }
    agents.witness.accuracy: { from: 0.35, to: 0.8 }
    agents.member.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    gates.review.threshold: { from: 0, to: 2.5 }
    dormancy.appeal: { from: 0.1, to: 1 }
    dormancy.time: { from: 0, to: 3 }
