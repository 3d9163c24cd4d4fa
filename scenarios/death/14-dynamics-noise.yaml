name: 14-dynamics-noise
description: Each probe undoes one channel, but the reserve that decays is one of guesses.
replicates: 24
rounds: 3
tasks: { count: 15 }
agents: [{ count: 2 }]
evidence: { readings: 4, reliability: 0.5 }
features:
  cue: { gap: 2 }
gates:
  review: { weights: { cue: 1 }, threshold: 1.5 }
decision: { protocol: evidence }
absorption: { topics: 20, chance: 0.01, claritySd: 0 }
chilling: { chill: 0.05 }
adaptation: { strategy: mimic, rate: 0.02 }
systems:
  kinds:
    channel:
      absorption: { absorption.chance: 0.3 }
      chilling: { chilling.chill: 1 }
      imitation: { adaptation.rate: 0.8 }
arms:
  absorption: { probes: [{ round: 2, kind: domain }] }
  chilling: { probes: [{ round: 2, kind: members }] }
  imitation: { probes: [{ round: 2, kind: criterion }] }
domains:
  narrow: { absorption.topics: 15 }
  wide: {}
expect: { dynamics: inconclusive }
