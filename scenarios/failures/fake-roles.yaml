name: fake-roles
description: Ten roles work in series, and one model plays them all.
replicates: 10
tasks: { count: 100, options: 4 }
agents:
  - { name: scout, accuracy: 0.8 }
  - { name: retriever, accuracy: 0.8 }
  - { name: extractor, accuracy: 0.8 }
  - { name: verifier, accuracy: 0.8 }
  - { name: historian, accuracy: 0.8 }
  - { name: classifier, accuracy: 0.8 }
  - { name: ranker, accuracy: 0.8 }
  - { name: dissenter, accuracy: 0.8 }
  - { name: editor, accuracy: 0.8 }
  - { name: judge, accuracy: 0.8 }
roles:
  scout: scout
  retriever: retriever
  extractor: extractor
  verifier: verifier
  historian: historian
  classifier: classifier
  ranker: ranker
  dissenter: dissenter
  editor: editor
  judge: judge
correlation: { within: 0.85, between: 0.2 }
truth: { share: 0.8 }
arms:
  # Three models share the roles.
  healthy:
    agents.retriever.family: b
    agents.extractor.family: c
    agents.historian.family: b
    agents.classifier.family: c
    agents.dissenter.family: b
    agents.editor.family: c
  # Each role that checks gets a model of its own.
  remedy: { agents.verifier.family: b, agents.dissenter.family: c, agents.judge.family: d }
