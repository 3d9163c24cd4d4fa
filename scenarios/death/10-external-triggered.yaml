name: 10-external-triggered
description: Gates differ, but claims say little and errors are alike, so utility mostly follows mean ability in every family, domain and protocol.
replicates: 132
tasks: { count: 34, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 1, reliability: 0.55 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
discussion: { turns: 1 }
arms:
  silent: { agents.0.voice: 0 }
systems:
  ranges:
    agents.0.accuracy: [0.52, 0.6, 0.95, 0.99]
    gates.review.noise: [0, 30]
  kinds:
    family: { alike: { correlation: 0.75 }, near-clones: { correlation: 0.9 } }
    protocol: { comparator: {}, chair: { decision.protocol: single } }
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { external: triggered }
