import type { Labels } from "./labels.js";

/** What a result's costs count: calls, if every call costs 1, and otherwise whatever the prices are in. */
export type CostUnit = "calls" | "prices";

/** The plural that follows a cost. Folders from earlier versions do not say what theirs is. */
export function costWords(unit: CostUnit | undefined, labels: Labels): string {
  return labels.define(
    unit === "calls"
      ? { title: "model calls", description: "Each answer, verdict, review or use of a tool counts as one call" }
      : { title: "cost units", description: "What the prices of calls are given in. A call with no price costs 1" },
  );
}
