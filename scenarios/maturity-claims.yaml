name: maturity-claims
description: The levels of maturity-ladder as arms, and what has been claimed of their order. The scenario itself is M0.
replicates: 10
tasks: { count: 100, options: 4, difficultySd: 0.5, domains: [science, law, markets] }
correlation: { within: 0.7, between: 0.2 }
evidence: { readings: 12, reliability: 0.35, overlap: 0.5 }
truth: { share: 0.5, delay: 1 }
decision: { protocol: single }
# Every group that some level uses is listed here, so that a map can set its ability for all the levels at once.
agents:
  - &a { name: a, family: a, conformity: 1, accuracy: { science: 0.75, law: 0.5, markets: 0.5 } }
  - { name: b, family: b, count: 0, conformity: 1, accuracy: { science: 0.5, law: 0.75, markets: 0.5 } }
  - { name: c, family: c, count: 0, conformity: 1, accuracy: { science: 0.5, law: 0.5, markets: 0.75 } }
  - { <<: *a, name: scout, count: 0 }
  - { <<: *a, name: verifier, count: 0 }
  - { <<: *a, name: classifier, count: 0 }
  - { <<: *a, name: editor, count: 0 }
arms:
  M1: { agents.a.count: 12, evidence.readings: 1, topology: star, decision.protocol: majority }
  M2:
    agents.a.count: 0
    agents.scout.count: 3
    agents.verifier.count: 3
    agents.classifier.count: 3
    agents.editor.count: 3
    roles: { scout: scout, verifier: verifier, classifier: classifier, editor: editor }
    evidence.readings: 1
    topology: star
    decision.protocol: majority
  M3: &M3
    agents.a.count: 2
    agents.b.count: 2
    agents.c.count: 2
    evidence.readings: 1
    topology: ring
    discussion.turns: 1
    decision.protocol: confidence
    disputes: {}
  # The levels that learn are read in their fourth round.
  M4: &M4
    <<: *M3
    rounds: 4
    decision.protocol: weighted
    reliability: { by: [domain], rule: beta }
  M5: &M5
    <<: *M4
    agents.c.count: 1
    disputes: { newEvidence: { rate: 0.5, accuracy: 0.8 } }
    sites: { east: { agents: [a, b] }, west: { agents: [b, c], protocol: majority } }
  # Its trigger was set to spend 12 in this world. In a sampled one it may spend more or less.
  M6:
    <<: *M5
    agents.a.count: 1
    agents.b.count: 1
    objections: { rate: 0.3, cost: 4, communities: {} }
    escalation: { cost: 10, humans: 5, triggers: { risk: 0.0044 } }
predictions:
  M1-loses-to-M0:
    statement: Repeated sampling loses to one curator.
    effects: [{ name: accuracy lost, metric: accuracy, contrast: { system: 1, M1: -1 }, above: 0 }]
  M2-loses-to-M0:
    statement: Roles in series lose to one curator.
    effects: [{ name: accuracy lost, metric: accuracy, contrast: { system: 1, M2: -1 }, above: 0 }]
  M2-loses-to-M1:
    statement: Roles in series lose to repeated sampling.
    effects: [{ name: accuracy lost, metric: accuracy, contrast: { M1: 1, M2: -1 }, above: 0 }]
  M3-beats-M0:
    statement: Independent review by three models beats one curator.
    effects: [{ name: accuracy gained, metric: accuracy, contrast: { M3: 1, system: -1 }, above: 0 }]
  M4-adds-little:
    statement: Learnt reliability adds less than 0.05 to independent review.
    effects: [{ name: accuracy gained, metric: accuracy, contrast: { M4: 1, M3: -1 }, below: 0.05 }]
  M5-adds-little:
    statement: Sites and reversible decisions add less than 0.05 to that.
    effects: [{ name: accuracy gained, metric: accuracy, contrast: { M5: 1, M4: -1 }, below: 0.05 }]
  M6-beats-M5:
    statement: Experts and communities beat sites and reversible decisions.
    effects: [{ name: accuracy gained, metric: accuracy, contrast: { M6: 1, M5: -1 }, above: 0 }]
map:
  points: 40
  over:
    # Models of different families do not err more alike than those of one, so the two correlations move together.
    correlation:
      - { within: 0, between: 0 }
      - { within: 0.2, between: 0.1 }
      - { within: 0.45, between: 0.1 }
      - { within: 0.7, between: 0.2 }
      - { within: 0.9, between: 0.6 }
    evidence.reliability: { from: 0.26, to: 0.8, scale: log }
    evidence.overlap: { from: 0, to: 1 }
    tasks.difficultySd: { from: 0, to: 1 }
  kinds:
    ability:
      specialists: {}
      generalists:
        agents.a.accuracy: 0.7
        agents.b.accuracy: 0.7
        agents.c.accuracy: 0.7
        agents.scout.accuracy: 0.7
        agents.verifier.accuracy: 0.7
        agents.classifier.accuracy: 0.7
        agents.editor.accuracy: 0.7
