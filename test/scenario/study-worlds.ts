// As in model-worlds.ts, for the keys that a study reads.
import { PANEL, under } from "./model-worlds.js";

/** A world for the five keys that pick a row. `place` puts the choice into a scenario, at `prefix`. */
function rowWorld(study, prefix, place) {
  const row = { metric: "mark", stage: "review", agent: "a", labels: { side: "left" } };
  const agents = [{ name: "a" }, { name: "b" }];
  return {
    study,
    world: { replicates: 3, rounds: 2, tasks: { count: 10 }, agents, measures: ["marks"], ...place(row) },
    changes: under(prefix, { metric: "grade", stage: "agenda", round: 0, agent: "b", labels: { side: "right" } }),
  };
}

const SIZES = { sizes: [3], simulations: 10 };
const REPEATS = { ...SIZES, unit: "replicates" };
const accuracies = (low, high) => ({ low: { "agents.0.accuracy": low }, high: { "agents.0.accuracy": high } });
const FACTORS = {
  skill: { levels: accuracies(0.5, 0.95) },
  effort: { levels: { low: { "agents.0.abstain": 0.5 }, high: {} } },
};
const hypothesis = { contrast: "skill", test: "t", rule: "minimum-effect", margin: 0.01 };
const hypothesisChanges = {
  ...{ name: "mine", contrast: "effort", at: { effort: "low" }, test: "welch-t", rule: "equivalence" },
  ...{
    direction: "less",
    margin: 0.9,
    effect: 0.1,
    null: { "power.factors.skill.levels.high.agents.0.accuracy": 0.513 },
  },
};
const effect = { name: "e", metric: "accuracy", above: 0.1 };
const predicting = (row) => ({ predictions: { p: { statement: "It holds", effects: [{ ...effect, ...row }] } } });
const span = { from: 1, to: 100 };
const range = { from: 1, to: 3, step: 1 };
const rangeChanges = { from: 2, to: 2, step: 2 };
const sample = { points: 64, over: { budget: span } };
const sampleChanges = { points: 128, seed: 2 };
const spanChanges = { from: 2, to: 50, scale: "log", whole: true };
const pack = { readings: 0, reliability: 0.7, kind: "supports" };

export const STUDIES = {
  "a precision's row": rowWorld("run", "precision", (row) => ({ replicates: 20, precision: { se: 9, ...row } })),
  "a threshold's row": rowWorld("threshold", "threshold", (row) => ({
    threshold: { path: "agents.0.accuracy", from: 0.6, to: 0.9, value: 9, scan: 2, ...row },
  })),
  "an effect's row": rowWorld("check", "predictions.p.effects.0", predicting),
  "an outcome's row": rowWorld("power", "power.outcome", (outcome) => ({ power: { ...REPEATS, outcome } })),
  "a further outcome's row": rowWorld("power", "power.also.0.outcome", (outcome) => ({
    power: { ...REPEATS, also: [{ outcome }] },
  })),
  hypotheses: {
    study: "power",
    world: {
      power: {
        sizes: [20],
        simulations: 10,
        factors: FACTORS,
        ...hypothesis,
        also: [{ ...hypothesis, outcome: "loss" }],
      },
    },
    changes: { ...under("power", hypothesisChanges), ...under("power.also.0", hypothesisChanges) },
  },
  "a search": {
    study: "threshold",
    world: { ...PANEL, replicates: 3, threshold: { path: "correlation", from: 0, to: 0.5, value: 9, scan: 2 } },
    changes: under("threshold", {
      path: "agents.0.abstain",
      from: 0.1,
      to: 0.9,
      scan: 3,
      against: { correlation: 0.9 },
    }),
  },
  "a population": {
    study: "check",
    world: {
      ...{ replicates: 4, tasks: { count: 20 }, ...predicting({}) },
      systems: { ranges: { correlation: { from: 0.01, to: 0.9 } } },
      agents: [{ count: 5 }],
    },
    changes: {
      ...under("systems.ranges.correlation", { from: 0.8, to: 0.1, log: true }),
      ...{ name: "mine", alpha: 0.3, "predictions.p.statement": "It stands", "predictions.p.effects.0.name": "f" },
    },
  },
  "a preregistration": {
    study: "prereg",
    world: {
      power: { ...SIZES, treatment: { "agents.0.count": 3 } },
      agents: [{ accuracy: 0.6 }],
      calibration: {
        pilot: { files: ["a.csv"], agents: 1, items: 9 },
        fit: { verdict: "good", summary: "It forecast well." },
        packs: [pack],
        fitted: { "agents.0.accuracy": 0.6 },
      },
    },
    changes: {
      description: "Does a vote help?",
      ...under("calibration", { notes: ["The fit is loose."], fitted: {} }),
      ...under("calibration.fit", { verdict: "poor", summary: "It forecast badly." }),
      ...under("calibration.pilot", { files: ["b.csv"], agents: 2, items: 8 }),
      ...under("calibration.packs.0", { readings: 1, reliability: 0.8, kind: "excludes" }),
    },
  },
  "a range": { study: "cells", world: { sweep: { budget: range } }, changes: under("sweep.budget", rangeChanges) },
  "a pair": {
    study: "cells",
    world: { sweep: { paired: { budget: range } } },
    changes: under("sweep.paired.budget", rangeChanges),
  },
  pairs: {
    study: "cells",
    world: { sweep: { paired: [{ budget: range }] } },
    changes: under("sweep.paired.0.budget", rangeChanges),
  },
  ...Object.fromEntries(
    ["latin", "sobol", "sensitivity"].map((design) => [
      `a ${design} sample`,
      {
        study: "cells",
        world: { sweep: { [design]: sample } },
        changes: under(`sweep.${design}`, { ...sampleChanges, ...under("over.budget", spanChanges) }),
      },
    ]),
  ),
  "the row of sensitivity indices": rowWorld("reading", "sweep.sensitivity", (row) => ({
    sweep: { sensitivity: { points: 64, over: { "agents.0.accuracy": [0.6, 0.9] }, ...row } },
  })),
};
