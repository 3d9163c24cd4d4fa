name: vote-or-single
description: How many questions it takes to show that a vote of five correlated agents beats one of them.
agents:
  - { count: 5, accuracy: 0.7 }
correlation: 0.3
power:
  control: { decision.protocol: single }
  treatment: { decision.protocol: majority }
