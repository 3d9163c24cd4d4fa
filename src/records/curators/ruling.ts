export const STATUSES = [
  "accepted",
  "provisional",
  "contested",
  "abstained",
  "escalated",
  "retracted",
  "superseded",
] as const;
export type Status = (typeof STATUSES)[number];

/** What a protocol says beside its answer. */
export interface Ruling {
  /** The protocol that answered, which a router chooses. */
  protocol: string;
  /** `escalated` asks for a human. */
  status: Status;
}

export function emptyRuling(): Ruling {
  return { protocol: "", status: "accepted" };
}
