name: 14-dynamics-triggered
description: Every system decays by all three channels, and by the induced one only a little more, so the probes seldom single it out.
replicates: 130
rounds: 3
tasks: { count: 15 }
agents: [{ count: 2 }]
evidence: { readings: 4, reliability: 0.7 }
features:
  cue: { gap: 2 }
gates:
  review: { weights: { cue: 1 }, threshold: 1.5 }
decision: { protocol: evidence }
absorption: { topics: 20, chance: 0.1, claritySd: 0 }
chilling: { chill: 0.3 }
adaptation: { strategy: mimic, rate: 0.2 }
systems:
  kinds:
    channel:
      absorption: { absorption.chance: 0.11 }
      chilling: { chilling.chill: 0.35 }
      imitation: { adaptation.rate: 0.23 }
arms:
  absorption: { probes: [{ round: 2, kind: domain }] }
  chilling: { probes: [{ round: 2, kind: members }] }
  imitation: { probes: [{ round: 2, kind: criterion }] }
domains:
  narrow: { absorption.topics: 15 }
  wide: {}
expect: { dynamics: triggered }
