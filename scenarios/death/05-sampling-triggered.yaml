name: 05-sampling-triggered
description: Three families read nearly the same evidence, and err only a little further apart than resamples of one.
replicates: 20
tasks: { count: 70, options: 4, loss: brier }
agents:
  - { name: first, family: a, accuracy: 0.6 }
  - { name: second, family: b, accuracy: 0.6 }
  - { name: third, family: c, accuracy: 0.6 }
correlation: { within: 0.8, between: 0.75 }
evidence: { readings: 1, reliability: 0.6, overlap: 0.95 }
decision: { protocol: evidence }
arms:
  resampled: { agents.second.family: a, agents.third.family: a, evidence.overlap: 1 }
  perturbed: { variants.noise: 1 }
  resampled-perturbed: { agents.second.family: a, agents.third.family: a, evidence.overlap: 1, variants.noise: 1 }
domains:
  few-options: { tasks.options: 3 }
  more-options: {}
expect: { sampling: triggered }
