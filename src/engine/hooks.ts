/** Built-in kinds of event, in the order they take at the same time. Messages arrive as their turn opens. */
export const EventKind = { reviewEnds: 0, turn: 1 } as const;

export type Hook = () => void;

/** The points of a task at which a mechanism can act. */
export interface Phases {
  /** The packs are filled with origins that nobody has read yet, so others can be put in their place. */
  readonly sourced: Hook[];
  /** Signals and readings are drawn, and no stance is formed yet. Under a `panel`, a hook can change `record.asked`. */
  readonly drawn: Hook[];
  /** The first stances are formed. */
  readonly formed: Hook[];
  /** The claims are voiced, and have met no gate yet. */
  readonly voiced: Hook[];
  /** The agents are about to revise. A hook can change `discussion.heeded`. */
  readonly revising: Hook[];
  /** The agents have revised at a turn or the deadline, and have not yet spoken or reported. */
  readonly revised: Hook[];
  /** The comparator has its claims, and has not yet decided. */
  readonly reported: Hook[];
  /** Just before and just after each time that the protocol is asked, a reopening too. */
  readonly deciding: Hook[];
  readonly ruled: Hook[];
  /** The protocol has answered provisionally; events up to the lock time will still happen. */
  readonly decided: Hook[];
  /** The decision is final, and its loss recorded. */
  readonly closed: Hook[];
}

export function runHooks(hooks: readonly Hook[]): void {
  for (let k = 0; k < hooks.length; k++) hooks[k]();
}
