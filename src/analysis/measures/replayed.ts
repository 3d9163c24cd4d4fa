/** The metrics that take counterfactual replays, and whose replays can be played without the rest of their measure's. */
export const REPLAYED = [
  "maskingEffect",
  "soundDivergence",
  "efficacy",
  "realisableValue",
  "gateLoss",
  "repairGain",
] as const;
export type Replayed = (typeof REPLAYED)[number];

/** What a measure is compiled with. */
export interface MeasureParams {
  /** If given, `evidence` and `fidelity` play only the replays behind these, and leave out their other metrics that take any. */
  readonly replayed?: readonly Replayed[];
}
