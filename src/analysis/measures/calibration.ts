import type { FirstBeliefs, FirstConfidences } from "../../records/first-answers.js";
import { brierScore } from "../../records/loss.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import { addForecast, Forecast, forecastQuantities } from "./forecasts.js";
import type { Measure, MeasureExtension } from "./measure.js";

/**
 * The Brier score and calibration error of each agent's first answers; with `pooled`, first those of all agents together.
 * A bare confidence is scored as a forecast of two outcomes: that the answer is right, and that it is wrong.
 */
export function memberCalibration(
  agents: readonly string[],
  options: number,
  pooled = false,
): Measure<FirstBeliefs | FirstConfidences> {
  const stated = new Float64Array(options);
  const forecasters = pooled ? [undefined, ...agents] : agents;
  const firstAgentAt = pooled ? Forecast.size : 0;
  return {
    size: forecasters.length * Forecast.size,
    add(record, sums): void {
      const { firstStances, firstAgents, truth } = record;
      for (let k = 0; k < firstStances.length; k++) {
        const stance = firstStances[k];
        if (stance === NO_ANSWER) continue;
        const right = +(stance === truth);
        let confidence: number;
        let brier: number;
        if ("firstBeliefs" in record) {
          softmax(record.firstBeliefs, k * options, stated);
          confidence = stated[stance];
          brier = brierScore(stated, truth);
        } else {
          confidence = record.firstConfidences[k];
          if (Number.isNaN(confidence)) continue;
          brier = 2 * (confidence - right) ** 2;
        }
        addForecast(sums, firstAgentAt + (firstAgents ? firstAgents[k] : k) * Forecast.size, right, confidence, brier);
        if (pooled) addForecast(sums, 0, right, confidence, brier);
      }
    },
    quantities: () => forecasters.flatMap((agent, k) => forecastQuantities(k * Forecast.size, agent)),
  };
}

/** It is kept apart from `accuracy` because it costs a softmax for every agent. */
export const calibration: MeasureExtension = {
  kind: "measure",
  name: "calibration",
  description: "Each agent's turn-0 Brier score and calibration error",
  allowsPanel: true,
  byDefault: () => true,
  compile: (_, { agents, options }): Measure => memberCalibration(agents, options),
};
