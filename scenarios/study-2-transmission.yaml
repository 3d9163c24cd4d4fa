name: study-2-transmission
description: >-
  Does a group gain from independent evidence that reaches the decision, or from uncorrelated errors alone?
  Residual correlation, shared or independent packs, and majority or evidence protocol are crossed at equal member
  accuracy. The hypothesis stands if independent packs lower the loss more under the evidence protocol than under
  majority (the packs by protocol interaction). Otherwise it is not supported, and if low correlation alone explains
  the gain it is downgraded.
# At two options one exclusion gives the answer away: there, use evidence.kind supports with reliability 0.6.
tasks: { options: 4 }
agents: [{ count: 5, accuracy: 0.45 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.99, kind: excludes }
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
  direction: less
  # The false world: the packs are empty, so correlation alone explains any gain.
  "null": { evidence.readings: 0 }
  simulations: 1000
