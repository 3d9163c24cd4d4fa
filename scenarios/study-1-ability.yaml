name: study-1-ability
description: >-
  Is a team more than one model asked several times? At three tiers of ability and with three tools, a team whose members
  read their own packs meets a self-consistency baseline of the same size, budget and decision maker. Each replicate is one
  variant of prompt, temperature and order. The hypothesis stands if the members of both are equivalent in accuracy, and
  the team both adds more than 0.405 unique true claims a task, net of chance, and has the lower loss. It is rejected if
  the team adds only false or surface divergence.
tasks: { count: 5, options: 4 }
agents: [{ count: 3, accuracy: 0.5 }]
correlation: 0.6
evidence: { readings: 1, reliability: 0.6 }
variants: { abilitySd: 0.15, noise: 0.3, shuffle: true }
decision: { protocol: evidence }
measures: [accuracy, errors, evidence]
power:
  unit: replicates
  maxSize: 16
  factors:
    system:
      levels:
        baseline: { correlation: 0.8, agents.0.evidence.overlap: 1 }
        team: {}
    tier:
      shares: none
      levels: { low: { agents.0.accuracy: 0.35 }, middle: {}, high: { agents.0.accuracy: 0.65 } }
    tool:
      shares: none
      levels: { none: {}, retrieval: { evidence.overlap: 0.7 }, checking: { agents.0.tool: 0.5 } }
  name: lower loss
  outcome: loss
  contrast: system
  direction: less
  # The false world: the members err as alike as resamples, and all read one pack, each in its own words.
  "null": { correlation: 0.8, power.factors.system.levels.team.agents.0.evidence.overlap: 1 }
  also:
    - name: sound divergence
      outcome: soundDivergence
      contrast: system
      rule: minimum-effect
      direction: greater
      # Half a sound claim, of which 81% is beyond chance at this reliability and over these tools.
      margin: 0.405
      "null": { power.factors.system.levels.team.agents.0.evidence.overlap: 0.66 }
    - name: equal ability
      outcome: memberAccuracy
      contrast: system
      rule: equivalence
      margin: 0.06
      "null": { power.factors.system.levels.baseline.agents.0.abstain: 0.092 }
  simulations: 100
