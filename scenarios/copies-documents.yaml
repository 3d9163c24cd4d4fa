# Each source comes with two copies, whose origin is harder and harder to recognise.
# The weight and the declaration are set to published figures, and do not confirm them. The recognition rates are assumed.
name: copies-documents
description: How much a reader overcounts duplicates, republications and summaries of one source.
replicates: 100
tasks: { count: 1000 }
agents: [{ name: reader, accuracy: 0.5, copyWeight: 0.42, copyMode: all-or-none }]
evidence: { readings: 1, reliability: 0.8 }
copies:
  recognition: { duplicate: 0.95, republication: 0.8, summary: 0.5 }
  cost: 0.05
measures: [copies]
sweep:
  evidence.readings: [1, 3]
  copies.documents: { duplicates: { duplicate: 2 }, republications: { republication: 2 }, summaries: { summary: 2 } }
  copies.declaration: [0, 0.82]
labels: { copies.documents: kind of copy }
