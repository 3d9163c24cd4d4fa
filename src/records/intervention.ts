/** Some claims, by row, and a stage, by position in `STAGES`. */
export interface ClaimsAtStage {
  readonly claims: readonly number[];
  readonly stage: number;
}

/** A change to the system itself. It applies to false claims as well as to true ones. */
export interface Repair {
  /** The gate at that stage is left out. */
  readonly gate?: number;
  /** That agent hands the claims it carries straight to the comparator. */
  readonly edge?: number;
  /** That agent may propose. */
  readonly propose?: number;
  /** That agent has a veto. */
  readonly veto?: number;
  readonly protocol?: "evidence";
}

/** A change to one replay of a task, as data. Every draw stays as it was. */
export interface Intervention {
  /** These claims are not voiced. Their authors still believe them. */
  readonly mask?: readonly number[];
  /** The comparator reads these claims, past all gates. In a full window each evicts the lowest-scored other. */
  readonly deliver?: readonly number[];
  /** The claims are put back after that stage, whatever stopped them up to there. */
  readonly restore?: ClaimsAtStage;
  /** That one gate passes the claims, and its other verdicts stay. */
  readonly open?: ClaimsAtStage;
  /** The agent speaks through another channel, by position in the layout's `channels`. */
  readonly relabel?: { readonly agent: number; readonly channel: number };
  readonly repair?: Repair;
  /** These claims never wake from the dormancy register. */
  readonly asleep?: readonly number[];
  /**
   * For each agent, whose pack it reads in place of its own, slot for slot and as far as that pack goes round;
   * or −1 for blanks, which are voiced and reviewed like readings but say nothing. The budget stays the same.
   */
  readonly packs?: readonly number[];
}

export const AS_RUN: Intervention = {};
