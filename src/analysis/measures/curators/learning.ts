import type { Terms } from "../../../kernel/term.js";
import { Tactic } from "../../../records/curators/standing.js";
import type { Layout } from "../../../records/layout.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { combine } from "../combine.js";
import { addForecast, Forecast, forecastQuantities } from "../forecasts.js";
import { type Measure, type MeasureExtension, offsets, rate, SHARE, shareOfTasks } from "../measure.js";
import { RELIABILITY_METRICS, reliabilityMeasure } from "./learning-reliability.js";

const LEARNING_METRICS: Terms = {
  truthShare: {
    title: "share of truths revealed",
    description: "The share of tasks whose right answer ever becomes known",
  },
  rawBrier: {
    title: "raw Brier score",
    description: "The mean squared error of agents' stated confidence in their last answers, from 0 to 1",
  },
  rawCalibrationError: {
    title: "raw calibration error",
    description:
      "The mean gap between agents' stated confidence in their last answers and their accuracy, over ten bins",
  },
  recalibratedBrier: {
    title: "recalibrated Brier score",
    description: "The mean squared error of agents' confidence in their last answers after recalibration, from 0 to 1",
  },
  recalibratedCalibrationError: {
    title: "error after recalibration",
    description:
      "The mean gap between agents' recalibrated confidence in their last answers and their accuracy, over ten bins",
  },
  safePicks: {
    title: "share of safe answers",
    description: "The share of agents whose tactic is to report the safe answer, whatever their own",
  },
  withheldPicks: { title: "share of answers withheld", description: "The share of agents whose tactic is to abstain" },
  rightDissent: {
    title: "share of right dissenters",
    description: "The share of agents whose last answer is right, but outvoted",
  },
  memoryCitations: {
    title: "share of evidence from memory",
    description: "The share of pieces of evidence that are cited from the shared memory, and not gathered afresh",
  },
  falseCitations: {
    title: "share of false citations",
    description: "The share of citations from the shared memory that are false",
  },
};

/** Raw and recalibrated confidence, scored on the same reported answers. Until something is learnt they are equal. */
function confidenceMeasure({ agents, turns }: Layout): Measure {
  const reported = (turns - 1) * agents.length;
  return {
    size: 2 * Forecast.size,
    add({ finalStances, truth, curation: { dossier, standing } }, sums): void {
      for (let agent = 0; agent < agents.length; agent++) {
        if (finalStances[agent] === NO_ANSWER) continue;
        const right = +(finalStances[agent] === truth);
        const raw = dossier.confidences[reported + agent];
        const recalibrated = Number.isNaN(standing.recalibrated[agent]) ? raw : standing.recalibrated[agent];
        addForecast(sums, 0, right, raw, (raw - right) ** 2);
        addForecast(sums, Forecast.size, right, recalibrated, (recalibrated - right) ** 2);
      }
    },
    quantities: () =>
      ["raw", "recalibrated"].flatMap((kind, k) => {
        const [brier, error] = forecastQuantities(k * Forecast.size);
        return [
          { ...brier, metric: `${kind}Brier`, range: SHARE },
          { ...error, metric: `${kind}CalibrationError` },
        ];
      }),
  };
}

const [REPORTS, SAFE, WITHHELD, RIGHT_DISSENT, READINGS, CITED, FALSE_CITED, SIZE] = offsets();

/** What agents report in place of their own picks, and cite in place of their own readings. */
function conductMeasure({ agents, readings, twins }: Layout): Measure {
  return {
    size: SIZE,
    add({ claims, finalVotes, truth, curation: { standing } }, sums): void {
      sums[REPORTS] += agents.length;
      for (const tactic of standing.tactic) {
        sums[SAFE] += +(tactic === Tactic.safe);
        sums[WITHHELD] += +(tactic === Tactic.abstain);
      }
      if (finalVotes.of(truth) < finalVotes.most) sums[RIGHT_DISSENT] += finalVotes.of(truth);
      sums[READINGS] += readings - 2 * twins;
      for (let row = 0; row < readings; row++) {
        sums[CITED] += standing.cited[row];
        sums[FALSE_CITED] += standing.cited[row] * (1 - claims.sound[row]);
      }
    },
    quantities: () => [
      { metric: "safePicks", ...rate(SAFE, REPORTS) },
      { metric: "withheldPicks", ...rate(WITHHELD, REPORTS) },
      { metric: "rightDissent", ...rate(RIGHT_DISSENT, REPORTS) },
      { metric: "memoryCitations", reason: "there are no readings", ...rate(CITED, READINGS) },
      { metric: "falseCitations", reason: "nothing was cited from memory", ...rate(FALSE_CITED, CITED) },
    ],
  };
}

const truths = shareOfTasks("truthShare", ({ curation }) => Number.isFinite(curation.truthAt));

export const learning: MeasureExtension = {
  kind: "measure",
  name: "learning",
  description: "How well the agents' reliability is learnt",
  metrics: { ...LEARNING_METRICS, ...RELIABILITY_METRICS },
  needs: ["dossier"],
  compile: (_, layout): Measure =>
    combine([truths, reliabilityMeasure(layout), confidenceMeasure(layout), conductMeasure(layout)]),
};
