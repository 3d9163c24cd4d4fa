import type { Layout } from "../layout.js";

/** What the network has learnt of its members, as it bears on one task. It holds no truth. */
export interface Standing {
  /** Per agent: its chance of being right in this context, as far as is known. NaN where nothing is learnt. */
  readonly reliability: Float64Array;
  /** Per agent: its reported confidence, recalibrated on past outcomes. NaN where nothing is learnt. */
  readonly recalibrated: Float64Array;
  /** Per agent: the version that it declares. */
  readonly version: Int32Array;
  /** Per agent: how far its reliability moved at the last update. */
  readonly jump: Float64Array;
}

export function emptyStanding({ agents: { length } }: Layout): Standing {
  return {
    reliability: new Float64Array(length).fill(Number.NaN),
    recalibrated: new Float64Array(length).fill(Number.NaN),
    version: new Int32Array(length),
    jump: new Float64Array(length),
  };
}
