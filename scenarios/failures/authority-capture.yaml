name: authority-capture
description: A famous model, no abler than the rest, is heard ten times as loudly and listens to nobody.
replicates: 10
tasks: { count: 100, options: 4 }
agents:
  - { name: famous, accuracy: 0.65, prestige: 10 }
  - { name: member, count: 4, accuracy: 0.65, conformity: 4 }
correlation: 0.2
discussion: { turns: 1 }
truth: { share: 0.8 }
arms:
  # It has the same say, and deserves it.
  healthy: { agents.famous.accuracy: 0.97 }
  # Stances are heard without their authors' names.
  remedy: { agents.famous.prestige: 1 }
