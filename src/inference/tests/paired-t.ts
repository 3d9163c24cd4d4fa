import { RunningMean } from "../../stats/running-mean.js";
import { tResult } from "./t-result.js";
import { type Analysis, CONTROL, requirePaired, type Test, type TestResult, TREATMENT } from "./test.js";

class PairedDifferences implements Analysis {
  private readonly differences = new RunningMean();
  private magnitude = 0;

  add(row: Float64Array): void {
    this.differences.add(row[TREATMENT] - row[CONTROL]);
    this.magnitude += Math.abs(row[TREATMENT]) + Math.abs(row[CONTROL]);
  }

  result(): TestResult | null {
    const { mean, squaredError, count } = this.differences;
    return tResult(mean, Math.sqrt(squaredError), count - 1, this.magnitude / count);
  }
}

export const pairedT: Test = {
  kind: "test",
  name: "paired-t",
  compile(_params, design) {
    requirePaired("paired-t", design);
    return () => new PairedDifferences();
  },
};
