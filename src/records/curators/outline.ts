import type { Layout } from "../layout.js";

/** What a network declares of its own design. */
export interface Outline {
  readonly blind: boolean;
  readonly budgeted: boolean;
  readonly ledger: boolean;
  /** Whether disputes are kept by design, and not only because a measure reads them. */
  readonly docket: boolean;
  /** Per agent: equal for two agents who work in the same way. */
  readonly methods: readonly string[];
  /** How many points of view, as sites or schemes of classification, are kept side by side. */
  readonly schemes: number;
  /** The standing dissenter, or −1. */
  readonly dissenter: number;
  /** The share of the five kinds of context by which reliability is kept. */
  readonly reliabilityContexts: number;
  /** The share of the two ways in for people, escalation and outside objection, that are open. */
  readonly humanRoutes: number;
}

export function outlineOf({ mechanisms }: Layout): Outline {
  return mechanisms.outline as Outline;
}
