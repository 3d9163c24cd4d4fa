name: study-5b-probes-power
description: >-
  Can probes tell the three channels of decay apart? After 20 rounds with all of them on, the gate's criterion, the members
  and the domain are replaced in turn. The split stands if each probe brings back what its channel took, and is rejected
  otherwise. In each null world that probe's channel is off.
rounds: 23
tasks: { count: 5, options: 4 }
agents: [{ count: 6, accuracy: 0.4 }]
correlation: 0.7
evidence: { readings: 2, reliability: 0.7 }
features:
  surface: { gap: 1.5, cost: 1 }
gates:
  review: { weights: { surface: 1 }, noise: 0.5, threshold: 1 }
decision: { protocol: evidence }
adaptation: { strategy: mimic, rate: 0.1 }
absorption: { topics: 40, chance: 0.05 }
chilling: { chill: 0.1 }
probes:
  - { round: 20, kind: criterion }
  - { round: 21, kind: members }
  - { round: 22, kind: domain }
measures: [accuracy, transmission, dynamics]
power:
  unit: replicates
  maxSize: 16
  factors: {}
  name: new criterion restores J
  outcome: { metric: probeResponse, round: 20 }
  direction: greater
  # The false world: nobody imitates, so there are only two channels to find.
  "null": { adaptation.budget: 0 }
  also:
    - name: new members restore g
      outcome: { metric: probeResponse, round: 21 }
      direction: greater
      # A step is null only on a level series, so here absorption is held in balance by renewal.
      "null": { chilling.chill: 0, absorption.renewal: 0.3 }
    - name: new domain restores g
      outcome: { metric: probeResponse, round: 22 }
      direction: greater
      "null": { absorption.chance: 0, chilling.chill: 0 }
  simulations: 200
