import type { Layout } from "../layout.js";

/** What each role's step did with a task. */
export interface RoleRecord {
  /** Per agent: whether its step erred. */
  readonly erred: Uint8Array;
}

export function emptyRoles({ agents }: Layout): RoleRecord {
  return { erred: new Uint8Array(agents.length) };
}
