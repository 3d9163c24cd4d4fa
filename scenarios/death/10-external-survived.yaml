name: 10-external-survived
description: In every family, domain and protocol, utility follows how well the gate tells true claims from false.
replicates: 40
tasks: { count: 22, loss: brier }
agents: [{ count: 2, accuracy: 0.55 }]
evidence: { readings: 4, reliability: 0.6 }
features: { lineage: { gap: 4 } }
gates: { review: { weights: { lineage: 1 }, threshold: 2 } }
decision: { protocol: evidence }
discussion: { turns: 1 }
arms:
  silent: { agents.0.voice: 0 }
systems:
  ranges:
    gates.review.noise: [0, 1, 10, 30]
  kinds:
    family: { alike: { correlation: 0.75 }, near-clones: { correlation: 0.9 } }
    protocol: { comparator: {}, chair: { decision.protocol: single } }
domains:
  even: {}
  uneven: { tasks.difficultySd: 0.5 }
expect: { external: survived }
