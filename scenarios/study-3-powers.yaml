name: study-3-powers
description: >-
  Does a veto add anything to the power to set the agenda? The two powers are crossed under one budget, before an agenda
  that covers half the question and a review that blocks many true claims. The veto is kept if, given agenda power, it
  lowers the loss, and agenda power raises the admission of true claims. It is deleted if it only delays or obstructs.
tasks: { options: 4 }
agents: [{ count: 5, accuracy: 0.45, propose: true, veto: true, strategicVeto: 0.1 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.6 }
features:
  style: { gap: 0.5 }
  lineage: { gap: 2 }
agenda: { coverage: 0.5 }
gates:
  agenda: { weights: { style: 1 }, threshold: -1 }
  review: { weights: { style: 1 }, threshold: 1 }
  referee: { weights: { lineage: 1 }, threshold: 1, time: 0.5 }
decision: { protocol: evidence, lock: 4 }
budget: 15
measures: [accuracy, transmission, vetoes, fidelity]
power:
  factors:
    agenda:
      levels: { without: { agents.0.propose: false }, with: {} }
    veto:
      levels: { without: { agents.0.veto: false }, with: {} }
  name: veto lowers loss
  outcome: loss
  contrast: veto
  at: { agenda: with }
  direction: less
  # The false world: the gates block nothing, so a veto can only cite what was read, and delay the decision.
  "null": { gates.agenda.threshold: -100, gates.review.threshold: -100 }
  also:
    - name: agenda power admits
      outcome: { metric: soundTransmission, stage: agenda }
      contrast: agenda
      direction: greater
      "null": { agenda.coverage: 1 }
  simulations: 1000
