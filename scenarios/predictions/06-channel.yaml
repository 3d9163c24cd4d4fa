name: 06-channel
description: A review gate weighs the author's prestige beside the content, and a witness's claim is sent again as a human's.
replicates: 10
tasks: { count: 30, options: 4 }
agents:
  - { name: witness, accuracy: 0.45, evidence: { readings: 1 } }
  - { name: member, count: 2, accuracy: 0.45 }
evidence: { reliability: 0.7 }
features: { content: { gap: 1 } }
gates: { review: { weights: { content: 1, prestige: 0.5 }, threshold: 1.5 } }
decision: { protocol: evidence }
channels: { human: 3 }
predictions:
  channel:
    statement: With content fixed, changing the channel can change adoption.
    # Where it does not, the source concludes only that labels are no mechanism of that system.
    worlds: some
    effects:
      - { name: adoption, metric: channelAdoption, labels: { channel: human }, above: 0.05 }
expect: { channel: supported }
map:
  over:
    agents.member.count: { from: 1, to: 6, whole: true }
    evidence.reliability: { from: 0.4, to: 0.9 }
    features.content.gap: { from: 0.5, to: 3 }
    gates.review.weights.prestige: { from: 0, to: 1 }
    gates.review.threshold: { from: 0, to: 3 }
    channels.human: { from: 1, to: 5 }
