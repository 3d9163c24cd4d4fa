name: circular-judge
description: An able judge reads nothing but the stances of the four agents that it judges.
replicates: 10
tasks: { count: 150, options: 4 }
agents:
  - { name: member, count: 4, accuracy: 0.55 }
  - { name: judge, accuracy: 0.75, family: b }
correlation: { within: 0.5, between: 0.1 }
decision: { protocol: judge, judges: [judge], ownView: 0, noise: 0.1 }
truth: { share: 0.8 }
arms:
  # It also reads the task, and gives its own view less than full weight.
  healthy: { decision.ownView: 0.7 }
  # It reads the task in full.
  remedy: { decision.ownView: 1 }
