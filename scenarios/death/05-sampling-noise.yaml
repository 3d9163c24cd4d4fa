name: 05-sampling-noise
description: Three families err as alike as resamples of one, and their separate sources are guesses.
replicates: 30
tasks: { count: 140, options: 4, loss: brier }
agents:
  - { name: first, family: a, accuracy: 0.6 }
  - { name: second, family: b, accuracy: 0.6 }
  - { name: third, family: c, accuracy: 0.6 }
correlation: { within: 0.8, between: 0.8 }
evidence: { readings: 1, reliability: 0.25, overlap: 0 }
decision: { protocol: evidence }
arms:
  resampled: { agents.second.family: a, agents.third.family: a, evidence.overlap: 1 }
  perturbed: { variants.noise: 1 }
  resampled-perturbed: { agents.second.family: a, agents.third.family: a, evidence.overlap: 1, variants.noise: 1 }
domains:
  supporting: {}
  excluding: { evidence.kind: excludes, evidence.reliability: 0.75 }
expect: { sampling: triggered }
