name: 05-sampling-survived
description: Three families read their own sources, and err further apart than resamples of one.
replicates: 8
tasks: { count: 40, options: 4, loss: brier }
agents:
  - { name: first, family: a, accuracy: 0.6 }
  - { name: second, family: b, accuracy: 0.6 }
  - { name: third, family: c, accuracy: 0.6 }
correlation: { within: 0.8, between: 0.1 }
evidence: { readings: 1, reliability: 0.6, overlap: 0 }
decision: { protocol: evidence }
arms:
  resampled: { agents.second.family: a, agents.third.family: a, evidence.overlap: 1 }
  perturbed: { variants.noise: 1 }
  resampled-perturbed: { agents.second.family: a, agents.third.family: a, evidence.overlap: 1, variants.noise: 1 }
domains:
  few-options: { tasks.options: 3 }
  more-options: {}
expect: { sampling: survived }
