# Teams restate what they hear. The ring is a discussion round a table.
# The weight and the compliance are set to published rates of early commitment, and do not confirm them.
name: copies-teams
description: How teams that restate what they hear overcount evidence, by topology, rule and declaration.
replicates: 100
tasks: { count: 250 }
agents: [{ count: 4, accuracy: 0.5, copyWeight: 0.41, copyMode: all-or-none }]
evidence: { readings: 1, reliability: 0.8, overlap: 0.5 }
discussion: { turns: 3, compliance: 0.978 }
copies: { cost: 0.05 }
measures: [copies]
sweep:
  topology: [relay, board, ring, hierarchy]
  discussion.rule: [restate, reference]
  copies.declaration: [0, 0.82]
