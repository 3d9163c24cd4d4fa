import type { Task } from "./task.js";

/** Built-in kinds of event, in the order they take at the same time. Messages arrive as their turn opens; the deadline is the last turn. */
export const EventKind = { reviewEnds: 0, turn: 1 } as const;

export type Hook = (task: Task) => void;
export type Handler = (task: Task, subject: number) => void;

/** The points of a task at which a process can act. */
export interface Phases {
  /** The claims are voiced, and have met no gate yet. */
  readonly voiced: Hook[];
  /** The protocol has answered provisionally; events up to the lock time will still happen. */
  readonly decided: Hook[];
}

/** A mechanism inside a task, such as a veto. */
export interface Process {
  /** `eventKind` registers a handler, and gives the kind under which `task.events` schedules it. */
  attach(phases: Phases, eventKind: (handler: Handler) => number): void;
}
