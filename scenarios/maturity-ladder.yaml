name: maturity-ladder
description: Seven levels of a curator network, M0 to M6 in order, each spending 12 a task in the last round.
# One price list holds at every level: 1 for a call, which fetches one reading and answers, or answers again after
# a turn; 4 for a piece of late evidence or the review of an objection; 10 for a human.
# A level pays for its machinery with fewer calls.
replicates: 50
rounds: 4
tasks: { count: 100, options: 4, difficultySd: 0.5, domains: [science, law, markets] }
correlation: { within: 0.7, between: 0.2 }
evidence: { readings: 1, reliability: 0.35, overlap: 0.5 }
truth: { share: 0.5, delay: 1 }
measures: [accuracy]
agents: [{ name: a }]
sweep:
  paired:
    names.level: [M0, M1, M2, M3, M4, M5, M6]
    agents:
      # Three models are as able as each other, and each is best in one domain.
      - [&a { name: a, family: a, conformity: 1, accuracy: { science: 0.75, law: 0.5, markets: 0.5 } }]
      - [{ <<: *a, count: 12 }]
      - [
          { <<: *a, name: scout, count: 3 },
          { <<: *a, name: verifier, count: 3 },
          { <<: *a, name: classifier, count: 3 },
          { <<: *a, name: editor, count: 3 },
        ]
      - &six
        - { <<: *a, count: 2 }
        - &b { name: b, family: b, count: 2, conformity: 1, accuracy: { science: 0.5, law: 0.75, markets: 0.5 } }
        - &c { name: c, family: c, count: 2, conformity: 1, accuracy: { science: 0.5, law: 0.5, markets: 0.75 } }
      - *six
      - [{ <<: *a, count: 2 }, *b, { <<: *c, count: 1 }]
      - [*a, { <<: *b, count: 1 }, { <<: *c, count: 1 }]
    # The lone curator makes its twelve calls in one context.
    evidence.readings: [12, 1, 1, 1, 1, 1, 1]
    # Late evidence has no price of its own, so its 0.5 × 4 a task is spread over the calls of M5 and M6.
    costs.answer: [12, 1, 1, 1, 1, 1.2, 1.333333]
    roles:
      [null, null, { scout: scout, verifier: verifier, classifier: classifier, editor: editor }, null, null, null, null]
    topology: [star, star, star, ring, ring, ring, ring]
    discussion.turns: [0, 0, 0, 1, 1, 1, 1]
    decision.protocol: [single, majority, majority, confidence, weighted, weighted, weighted]
    reliability: [null, null, null, null, &learnt { by: [domain], rule: beta }, *learnt, *learnt]
    disputes: [null, null, null, {}, {}, &reversible { newEvidence: { rate: 0.5, accuracy: 0.8 } }, *reversible]
    sites:
      [
        null,
        null,
        null,
        null,
        null,
        &sites { east: { agents: [a, b] }, west: { agents: [b, c], protocol: majority } },
        *sites,
      ]
    objections: [null, null, null, null, null, null, { rate: 0.3, cost: 4, communities: {} }]
    # The trigger is set so that in the last round humans use up what is left of the 12.
    escalation: [null, null, null, null, null, null, { cost: 10, humans: 5, triggers: { risk: 0.0044 } }]
contrast:
  against: { names.level: M0 }
