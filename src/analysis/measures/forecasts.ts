import type { Terms } from "../../kernel/term.js";
import { mean, type Quantity, SHARE } from "./measure.js";

export const FORECAST_METRICS: Terms = {
  brier: {
    title: "Brier score",
    description: "The squared error of the stated probabilities, summed over the options: from 0 (best) to 2",
  },
  calibrationError: {
    title: "calibration error",
    description: "The mean gap between stated confidence and accuracy, over ten bins of confidence (ECE)",
  },
};

const BINS = 10;

/** Where one forecaster's sums lie, from its first. */
export const Forecast = { answered: 0, right: 1, brier: 2, firstBin: 3, size: 3 + BINS } as const;

/** Adds one answer, with the confidence stated in it and its Brier score, to the sums that start at `from`. */
export function addForecast(sums: Float64Array, from: number, right: number, confidence: number, brier: number): void {
  sums[from + Forecast.answered]++;
  sums[from + Forecast.right] += right;
  sums[from + Forecast.brier] += brier;
  sums[from + Forecast.firstBin + ((confidence * (BINS - 1e-9)) | 0)] += confidence - right;
}

/** The Brier score and expected calibration error, over the answers given. */
export function forecastQuantities(from: number, agent?: string): Quantity[] {
  const answered = from + Forecast.answered;
  const reason = "no answer was given";
  return [
    { metric: "brier", agent, reason, ...mean(from + Forecast.brier, answered, [0, 2]) },
    {
      metric: "calibrationError",
      manyTasks: true,
      agent,
      reason,
      range: SHARE,
      value(sums): number {
        let gap = 0;
        for (let bin = 0; bin < BINS; bin++) gap += Math.abs(sums[from + Forecast.firstBin + bin]);
        return gap / sums[answered];
      },
      // Each bin's absolute gap holds √(2/π) of its own noise, and an answer's variance is at most ¼.
      bias: (sums) => Math.sqrt(BINS / (2 * Math.PI * sums[answered])),
    },
  ];
}
