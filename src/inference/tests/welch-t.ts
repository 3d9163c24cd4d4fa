import { RunningMean } from "../../stats/running-mean.js";
import { tResult } from "./t-result.js";
import { type Analysis, CONTROL, type Test, type TestResult, TREATMENT } from "./test.js";

class TwoMeans implements Analysis {
  private readonly control = new RunningMean();
  private readonly treatment = new RunningMean();

  add(row: Float64Array): void {
    this.control.add(row[CONTROL]);
    this.treatment.add(row[TREATMENT]);
  }

  result(): TestResult | null {
    const { control, treatment } = this;
    const variance = control.squaredError + treatment.squaredError;
    const degrees = ((control.count - 1) * variance ** 2) / (control.squaredError ** 2 + treatment.squaredError ** 2);
    const scale = Math.abs(control.mean) + Math.abs(treatment.mean);
    return tResult(treatment.mean - control.mean, Math.sqrt(variance), degrees, scale);
  }
}

/** Two means with unequal variances, on Satterthwaite's degrees of freedom. */
export const welchT: Test = { kind: "test", name: "welch-t", compile: () => () => new TwoMeans() };
