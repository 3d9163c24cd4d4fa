name: daily-three
description: Ten days of thirty events, three published a day, by a staff whose errors are more or less shared.
replicates: 200
rounds: 10
tasks: { count: 30 }
agents:
  - { name: scout, count: 2, accuracy: 0.8 }
  - { name: retriever, accuracy: 0.9 }
  - { name: historian, accuracy: 0.95 }
  - { name: extractor, count: 2, accuracy: 0.85 }
  - { name: verifier, accuracy: 0.95 }
  - { name: classifier, accuracy: 0.85 }
  - { name: ranker, count: 3, accuracy: 0.8 }
  - { name: dissenter, accuracy: 0.85 }
  - { name: editor, accuracy: 0.95 }
  - { name: governor, accuracy: 0.95 }
roles:
  scout: scout
  retriever: retriever
  historian: historian
  extractor: extractor
  verifier: verifier
  classifier: classifier
  ranker: ranker
  dissenter: dissenter
  editor: editor
  governor: governor
daily:
  falseShare: 0.2
  reposts: 1
  schemes: 2
  sites:
    newsroom: { micro: 3, meso: 1 }
    archive: { meso: 1, macro: 3 }
sites:
  newsroom: { agents: [scout, extractor], protocol: majority }
  archive: { agents: [historian, verifier, editor], protocol: majority }
decision: { protocol: majority }
truth: { share: 0.7, delay: 2 }
measures: [daily]
sweep:
  correlation: [0, 0.5, 0.9]
