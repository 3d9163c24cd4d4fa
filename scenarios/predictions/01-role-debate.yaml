name: 01-role-debate
description: Three roles of one model read the same evidence, word it differently and debate. The control resamples the model and votes.
replicates: 14
tasks: { count: 150, options: 4 }
agents: [{ count: 3, accuracy: 0.45, conformity: 1 }]
correlation: 0.8
evidence: { readings: 1, reliability: 0.6, overlap: 1 }
wording: { paraphrase: 2 }
discussion: { turns: 1 }
arms:
  resampled: { discussion.turns: 0, wording.paraphrase: 0.5 }
predictions:
  role-debate:
    statement: Same-model role debate that raises none of B⁺, D_R and utility is sampling diversity.
    effects:
      - { name: sound divergence, metric: soundDivergence, contrast: { system: 1, resampled: -1 }, below: 0.05 }
      # Among like agents on like tasks, D_R is a falling function of the error correlation.
      - { name: decorrelation, metric: errorCorrelation, contrast: { resampled: 1, system: -1 }, below: 0.05 }
      - { name: accuracy, metric: accuracy, contrast: { system: 1, resampled: -1 }, below: 0.05 }
      - { name: wording distance, metric: surfaceDiversity, contrast: { system: 1, resampled: -1 }, above: 0.05 }
expect: { role-debate: supported }
map:
  over:
    agents.0.count: { from: 2, to: 7, whole: true }
    agents.0.accuracy: { from: 0.35, to: 0.8 }
    correlation: { from: 0, to: 0.95 }
    evidence.reliability: { from: 0.4, to: 0.9 }
    agents.0.conformity: { from: 0, to: 4 }
    discussion.turns: { from: 1, to: 3, whole: true }
    wording.paraphrase: { from: 1, to: 3 }
