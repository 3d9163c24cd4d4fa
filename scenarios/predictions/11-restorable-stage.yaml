name: 11-restorable-stage
description: The same claims come from a witness of high or low prestige, which review weighs.
replicates: 12
tasks: { count: 60, options: 4, loss: brier }
agents:
  - { name: witness, accuracy: 0.45, prestige: 3, evidence: { readings: 1 } }
  - { name: member, accuracy: 0.45 }
correlation: 0.8
evidence: { reliability: 0.7 }
gates: { review: { weights: { prestige: 1 }, noise: 1, threshold: 2 } }
decision: { protocol: evidence }
arms:
  obscure: { agents.witness.prestige: 1 }
predictions:
  restorable-stage:
    statement: Claims of like V* and unlike η differ at some restorable stage.
    effects:
      - {
          name: realisable value,
          metric: realisableValue,
          contrast: { system: 1, obscure: -1 },
          within: 0.05,
          premise: true,
        }
      - { name: efficacy, metric: efficacy, contrast: { system: 1, obscure: -1 }, above: 0.05, premise: true }
      - { name: restored value, metric: stageLoss, stage: review, contrast: { obscure: 1, system: -1 }, above: 0.05 }
expect: { restorable-stage: supported }
map:
  over:
    agents.member.count: { from: 1, to: 4, whole: true }
    agents.witness.accuracy: { from: 0.35, to: 0.8 }
    agents.member.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.9 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    gates.review.threshold: { from: 0, to: 3 }
  kinds:
    loss:
      at the gate: {}
      in the protocol: { arms.obscure: { decision.protocol: majority } }
