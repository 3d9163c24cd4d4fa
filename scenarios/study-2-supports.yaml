name: study-2-supports
description: >-
  The design of study-2-transmission, with weak pieces of evidence that support an option in place of strong ones that exclude one.
  The hypothesis stands if, among agents whose errors are alike, independent packs lower the loss more under the evidence
  protocol than under majority. At low correlation this interaction has the other sign.
tasks: { options: 4 }
agents: [{ count: 5, accuracy: 0.45 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.6, kind: supports }
decision: { protocol: evidence }
measures: [accuracy, errors, transmission]
power:
  outcome: loss
  factors:
    correlation:
      levels: { high: {}, low: { correlation: 0.1 } }
    packs:
      levels: { shared: { evidence.overlap: 1 }, independent: { evidence.overlap: 0 } }
    protocol:
      shares: answers
      levels: { majority: { decision.protocol: majority }, evidence: { decision.protocol: evidence } }
  contrast: packs:protocol
  at: { correlation: high }
  direction: less
  # The false world: the packs are empty, so correlation alone explains any gain.
  "null": { evidence.readings: 0 }
  simulations: 500
