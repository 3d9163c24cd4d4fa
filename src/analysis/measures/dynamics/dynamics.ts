import type { Terms } from "../../../kernel/term.js";
import { STAGES } from "../../../records/task-record.js";
import { combine } from "../combine.js";
import {
  type Measure,
  type MeasureExtension,
  mean,
  offsets,
  POSITIVE,
  type Quantity,
  rate,
  SIGNED,
} from "../measure.js";
import { REGENERATION_METRICS, seriesCounts } from "./counts.js";
import { dynamicsHistory, HISTORY_METRICS } from "./history.js";
import { REVERSIBILITY_METRICS, Reversibility } from "./reversibility.js";

const SENTINEL_METRICS: Terms = {
  sentinelSoundTransmission: {
    title: "share of true sentinels passed",
    description: "T⁺ among sentinels, the test claims planted to monitor the gates: the share of true ones passed",
  },
  sentinelFalseTransmission: {
    title: "share of false sentinels passed",
    description: "T⁻ among sentinels, the test claims planted to monitor the gates: the share of false ones passed",
  },
  sentinelSelectivity: {
    title: "selectivity on sentinels",
    description:
      "J among sentinels, the test claims planted to monitor the gates: the share of true ones passed less that of false ones",
  },
  detectability: {
    title: "share of sentinels recognised",
    description: "The share of planted pairs of test claims that the gates' operator recognises as tests",
  },
  sentinelAge: {
    title: "age of sentinels",
    description: "The mean number of rounds since the planted pairs of test claims in use were made",
  },
};

/** From `PASSED` on, each stage has a count for the sound twin and then one for the false twin. */
const [PAIRS, RECOGNISED, AGE, PASSED] = offsets();

function sentinelRates(): Measure {
  return {
    size: PASSED + 2 * STAGES.length,
    add({ sentinels: { passed, pairs, recognised, age } }, sums): void {
      sums[PAIRS] += pairs;
      sums[AGE] += age;
      sums[RECOGNISED] += recognised;
      for (let k = 0; k < 2 * pairs; k++)
        for (let stage = 0; stage < passed[k]; stage++) sums[PASSED + 2 * stage + (k % 2)]++;
    },
    quantities: () => [
      ...STAGES.flatMap((stage, k): Quantity[] => {
        const [sound, unsound] = [rate(PASSED + 2 * k, PAIRS), rate(PASSED + 2 * k + 1, PAIRS)];
        const value = (sums: Float64Array): number => sound.value(sums) - unsound.value(sums);
        return [
          { metric: "sentinelSoundTransmission", stage, ...sound },
          { metric: "sentinelFalseTransmission", stage, ...unsound },
          { metric: "sentinelSelectivity", stage, ...sound, range: SIGNED, value },
        ];
      }),
      { metric: "detectability", ...rate(RECOGNISED, PAIRS) },
      { metric: "sentinelAge", ...mean(AGE, PAIRS, POSITIVE) },
    ],
  };
}

export const dynamics: MeasureExtension = {
  kind: "measure",
  name: "dynamics",
  description: "Over the rounds: regeneration, decay, reversibility and sentinels",
  metrics: { ...REGENERATION_METRICS, ...HISTORY_METRICS, ...REVERSIBILITY_METRICS, ...SENTINEL_METRICS },
  byDefault: ({ readings, rounds, mechanisms }) =>
    readings > 0 && (rounds > 1 || "sentinels" in mechanisms || "dormancy" in mechanisms),
  compile(_, layout): Measure {
    // The counts come first, where the history looks for them.
    const measure = combine([
      seriesCounts(layout),
      ...(layout.mechanisms.sentinels ? [sentinelRates()] : []),
      ...(layout.mechanisms.dormancy && !layout.oracle ? [new Reversibility(layout)] : []),
    ]);
    return { ...measure, history: layout.rounds > 1 ? dynamicsHistory(layout, measure.size) : undefined };
  },
};
