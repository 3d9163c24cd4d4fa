import type { Terms } from "../../kernel/term.js";
import type { FirstBeliefs, FirstConfidences } from "../../records/first-answers.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { addForecast, Forecast, forecastQuantities } from "../measures/forecasts.js";
import { type Measure, type Quantity, SHARE } from "../measures/measure.js";

export const CONFIDENCE_METRICS: Terms = {
  memberCalibrationError: {
    title: "members' calibration error",
    description:
      "The mean gap between confidence and accuracy over all agents' first answers, in ten bins of confidence (ECE)",
  },
  answerBrier: {
    title: "Brier score of confidence",
    description:
      "The mean squared error of the confidence in a first answer, as a forecast that it is right: from 0 (best) to 1",
  },
};

/**
 * The Brier score and calibration error of all first answers together, and then of each agent's.
 * A bare confidence is scored as a forecast of two outcomes: that the answer is right, and that it is wrong.
 */
function confidenceCalibration(agents: readonly string[]): Measure<FirstConfidences> {
  const forecasters = [undefined, ...agents];
  return {
    size: forecasters.length * Forecast.size,
    add({ firstStances, firstAgents, firstConfidences, truth }, sums): void {
      for (let k = 0; k < firstStances.length; k++) {
        const confidence = firstConfidences[k];
        if (firstStances[k] === NO_ANSWER || Number.isNaN(confidence)) continue;
        const right = +(firstStances[k] === truth);
        const brier = 2 * (confidence - right) ** 2;
        addForecast(sums, (1 + (firstAgents ? firstAgents[k] : k)) * Forecast.size, right, confidence, brier);
        addForecast(sums, 0, right, confidence, brier);
      }
    },
    quantities: () => forecasters.flatMap((agent, k) => forecastQuantities(k * Forecast.size, agent)),
  };
}

/** The calibration measure, under the names that a log supports. Only with `twoOptions` is the Brier score a whole one. */
export function loggedCalibration(agents: readonly string[], twoOptions: boolean): Measure<FirstConfidences> {
  const measure = confidenceCalibration(agents);
  const forecasters = new Map(agents.map((agent, k) => [agent, 1 + k]));
  const reported = (given: Quantity): Quantity[] => {
    const { metric, agent, value } = given;
    const quantity = { ...given, reason: "no answer came with a confidence" };
    // In a run, a calibrationError without an agent is the decision's, so the pooled one needs another name.
    if (metric !== "brier") return [agent === undefined ? { ...quantity, metric: "memberCalibrationError" } : quantity];
    // A few answers may all score alike by luck, so the error is at least what one more answer could change.
    const answered = (forecasters.get(agent ?? "") ?? 0) * Forecast.size + Forecast.answered;
    const whole: Quantity = { ...quantity, leastError: (sums) => 2 / sums[answered] };
    const halved: Quantity = {
      ...quantity,
      metric: "answerBrier",
      range: SHARE,
      value: (sums) => value(sums) / 2,
      leastError: (sums) => 1 / sums[answered],
    };
    return twoOptions && agent !== undefined ? [whole, halved] : [halved];
  };
  return { ...measure, quantities: () => measure.quantities().flatMap(reported) };
}

/** Between two options, a confidence gives the probability of both. */
export function twoOptionBeliefs({ truth, firstStances, firstConfidences }: FirstConfidences): FirstBeliefs {
  const firstBeliefs = new Float64Array(2 * firstStances.length);
  firstStances.forEach((stance, k) => {
    if (stance === NO_ANSWER) return;
    firstBeliefs[2 * k + stance] = Math.log(firstConfidences[k]);
    firstBeliefs[2 * k + 1 - stance] = Math.log1p(-firstConfidences[k]);
  });
  return { truth, firstStances, firstBeliefs };
}
