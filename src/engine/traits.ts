/** What a mechanism tells the engine about itself. Leaving out a `keeps` trait is always safe, and only costs time. */
export interface MechanismTraits {
  /** It never changes a stance once that is formed, so a task without turns can skip the discussion. */
  readonly keepsStances?: boolean;
  /** It changes neither `task.means` nor `state.strength`, so the means need not be set again for each task. */
  readonly keepsMeans?: boolean;
  /** It draws something once for all the tasks of a replicate, which are then not independent. */
  readonly variesByReplicate?: boolean;
  /** It uses every agent's answer, so all are paid for, whichever answers the protocol reads. */
  readonly asksEveryone?: boolean;
  /** It sets `state.order`, which then decides who is served first. */
  readonly reordersAgents?: boolean;
  /** It is right where only some agents are asked. A `panel` is refused beside a mechanism that does not say so. */
  readonly allowsPanel?: boolean;
  /** For built-in mechanisms: how many pairs of a true and a false claim it plants, in the rows after the readings. */
  readonly plantedPairs?: number;
}

/** The traits of several mechanisms that act together. */
export function jointTraits(all: readonly MechanismTraits[]): Required<MechanismTraits> {
  return {
    keepsStances: all.every((own) => own.keepsStances),
    keepsMeans: all.every((own) => own.keepsMeans),
    variesByReplicate: all.some((own) => own.variesByReplicate),
    asksEveryone: all.some((own) => own.asksEveryone),
    reordersAgents: all.some((own) => own.reordersAgents),
    allowsPanel: all.every((own) => own.allowsPanel),
    plantedPairs: all.reduce((sum, { plantedPairs = 0 }) => sum + plantedPairs, 0),
  };
}
