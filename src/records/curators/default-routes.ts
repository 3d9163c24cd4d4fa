import { type Dossier, TASK_TYPES } from "./dossier.js";

/** The risk from which a task's type no longer chooses its protocol. */
export const HIGH_RISK = 0.7;
export const HIGH_RISK_PROTOCOL = "dissenter";

export const PROTOCOL_BY_TYPE = {
  existence: "tool-check",
  "same-event": "evidence",
  summary: "jury",
  classification: "parallel",
  ranking: "parallel",
} as const;

/** The protocol that the default table gives a task. */
export function fittingProtocol({ risk, type }: Dossier): string {
  return risk >= HIGH_RISK ? HIGH_RISK_PROTOCOL : PROTOCOL_BY_TYPE[TASK_TYPES[type]];
}
