import { NO_ANSWER } from "../../records/task-record.js";
import { addForecast, FORECAST_METRICS, Forecast, forecastQuantities } from "./forecasts.js";
import type { Measure, MeasureExtension } from "./measure.js";
import { statedBeliefsOf } from "./stated-beliefs.js";

/** It is kept apart from `accuracy` because it costs a softmax for every agent. */
export const calibration: MeasureExtension = {
  kind: "measure",
  name: "calibration",
  description: "Each agent's turn-0 Brier score and calibration error",
  metrics: FORECAST_METRICS,
  allowsPanel: true,
  byDefault: () => true,
  compile(_, layout): Measure {
    const { agents } = layout;
    const stated = statedBeliefsOf(layout);
    return {
      size: agents.length * Forecast.size,
      add(record, sums): void {
        const { firstStances, truth } = record;
        const { confidences, briers } = stated.read(record);
        for (let agent = 0; agent < firstStances.length; agent++) {
          const stance = firstStances[agent];
          if (stance === NO_ANSWER) continue;
          addForecast(sums, agent * Forecast.size, +(stance === truth), confidences[agent], briers[agent]);
        }
      },
      quantities: () => agents.flatMap((agent, k) => forecastQuantities(k * Forecast.size, agent)),
    };
  },
};
