import type { Terms } from "../../../kernel/term.js";
import { STAGES, type TaskRecord } from "../../../records/task-record.js";
import { type Measure, offsets, type Quantity, rate, SIGNED } from "../measure.js";

export const TWIN_METRICS: Terms = {
  twinSoundTransmission: {
    title: "share of true twins passed",
    description:
      "T⁺ among planted pairs of a true and a false claim that look alike: the share of the true ones passed",
  },
  twinFalseTransmission: {
    title: "share of false twins passed",
    description:
      "T⁻ among planted pairs of a true and a false claim that look alike: the share of the false ones passed",
  },
  twinSelectivity: {
    title: "selectivity between twins",
    description:
      "J among planted pairs of a true and a false claim that look alike: the share of true ones passed less that of false ones",
  },
  soundTwinOnly: {
    title: "share passing only the true twin",
    description: "The share of planted pairs of a true and a false claim in which only the true one passes",
  },
  falseTwinOnly: {
    title: "share passing only the false twin",
    description: "The share of planted pairs of a true and a false claim in which only the false one passes",
  },
};

const [PAIRS, SOUND, FALSE, SOUND_ONLY, FALSE_ONLY, WIDTH] = offsets();

/** T⁺, T⁻ and J over the pairs in which both twins were voiced. */
export class TwinTransmission implements Measure {
  readonly size = STAGES.length * WIDTH;

  add({ claims }: TaskRecord, sums: Float64Array): void {
    const { twin, voiced, passed } = claims;
    for (let row = 0; row < twin.length; row += twin[row] < 0 ? 1 : 2) {
      if (twin[row] < 0 || (voiced[row] & voiced[row + 1]) === 0) continue;
      for (let stage = 0, at = 0; stage < STAGES.length; stage++, at += WIDTH) {
        const sound = +(passed[row] > stage);
        const unsound = +(passed[row + 1] > stage);
        sums[at + PAIRS]++;
        sums[at + SOUND] += sound;
        sums[at + FALSE] += unsound;
        sums[at + SOUND_ONLY] += sound & ~unsound;
        sums[at + FALSE_ONLY] += unsound & ~sound;
      }
    }
  }

  quantities(): Quantity[] {
    return STAGES.flatMap((stage, k): Quantity[] => {
      const at = k * WIDTH;
      const share = (metric: string, count: number): Quantity => ({
        metric,
        stage,
        reason: "no pair of twins was voiced",
        ...rate(at + count, at + PAIRS),
      });
      return [
        share("twinSoundTransmission", SOUND),
        share("twinFalseTransmission", FALSE),
        {
          ...share("twinSelectivity", SOUND),
          range: SIGNED,
          value: (sums) => (sums[at + SOUND] - sums[at + FALSE]) / sums[at + PAIRS],
        },
        share("soundTwinOnly", SOUND_ONLY),
        share("falseTwinOnly", FALSE_ONLY),
      ];
    });
  }
}
