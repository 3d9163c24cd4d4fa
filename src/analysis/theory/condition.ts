import type { Extension } from "../../kernel/extension.js";
import type { Replayed } from "../measures/replayed.js";
import type { Domain } from "./observations.js";

/** An effect in one domain, signed so that larger favours the theory. */
export interface Effect {
  /** NaN if it could not be estimated, which leaves the clause open there. */
  readonly estimate: number;
  /** From logs: what they lack, if that is why it could not be estimated. */
  readonly reason?: string;
  /** From logs: what was left out of it. */
  readonly note?: string;
  readonly se: number;
  /** The degrees of freedom of the t distribution behind its bounds; may be infinite. */
  readonly degrees: number;
  /** Why this study cannot find the effect present, or absent, whatever its bounds say. The finding is then open. */
  readonly barred?: { readonly present?: string; readonly absent?: string };
}

export interface Clause {
  readonly name: string;
  /** What a reader is shown in place of the name: a noun phrase, such as "loss saved". */
  readonly title?: string;
  /** The effect, in a few words. */
  readonly about: string;
  /** The smallest effect of interest, unless the scenario's `margins` gives another. */
  readonly margin: number;
  /** It lies between −1 and 1 as a correlation does, and its bounds are taken on Fisher's z. */
  readonly correlation?: boolean;
  /** In how many domains the effect must be absent for the clause to be dead. By default, in all. */
  readonly deadOn?: "any-two" | "one";
  /** In how many domains the effect must be present for the clause to be alive. By default, in two. */
  readonly aliveOn?: "one" | "all";
}

export interface Condition {
  /** The part of the theory that it tests, in plain words. It completes "the claim that …". */
  readonly claim?: string;
  readonly clauses: readonly Clause[];
  /** Under `and` it triggers when all the clauses are dead, and under `or` when any is. */
  readonly join: "and" | "or";
  readonly consequence: string;
  /** The arms that a scenario must declare for it, each with what it stands for. */
  readonly arms?: Readonly<Record<string, string>>;
  /** Whether it needs `systems`, and which of their `kinds`. */
  readonly population?: { readonly kinds?: readonly string[] };
  /** The only metrics that it reads of those for which `evidence` and `fidelity` replay tasks. Leaving it out only costs time. */
  readonly replayed?: readonly Replayed[];
  /** One effect per clause. */
  estimate(domain: Domain, domains: readonly Domain[]): Effect[];
}

export type ConditionExtension<Kind extends string = "condition", Params = Record<string, unknown>> = Extension<
  Kind,
  undefined,
  Condition,
  Params
>;

export function deathCondition(name: string, condition: Condition): ConditionExtension {
  const description = `A death condition. If triggered: ${condition.consequence}`;
  return { kind: "condition", name, description, compile: () => condition };
}
