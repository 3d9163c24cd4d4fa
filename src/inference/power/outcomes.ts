import type { Extension } from "../../kernel/extension.js";
import type { Layout } from "../../records/layout.js";
import { NO_ANSWER, type TaskRecord } from "../../records/task-record.js";

/** The number that a study writes down for each task. Its mean is the metric of the same name. */
export interface Outcome {
  /** `binary` is 0 or 1; a `share` is anywhere between them. */
  readonly scale: "binary" | "share" | "real";
  value(record: TaskRecord): number;
}

export type OutcomeExtension = Extension<"outcome", Layout, Outcome>;

function outcome(name: string, compile: (layout: Layout) => Outcome): OutcomeExtension {
  return { kind: "outcome", name, compile: (_params, layout) => compile(layout) };
}

function shareHolding(stances: Int32Array, option: number): number {
  let count = 0;
  for (let agent = 0; agent < stances.length; agent++) count += +(stances[agent] === option);
  return count / stances.length;
}

function consensus({ options }: Layout): Outcome {
  const votes = new Int32Array(options);
  return {
    scale: "share",
    value({ finalStances }): number {
      let largest = 0;
      votes.fill(0);
      for (const stance of finalStances) if (stance !== NO_ANSWER) largest = Math.max(largest, ++votes[stance]);
      return largest / finalStances.length;
    },
  };
}

export const OUTCOMES: OutcomeExtension[] = [
  outcome("accuracy", () => ({ scale: "binary", value: ({ answer, truth }) => +(answer === truth) })),
  // Of the losses, only zero-one is at worst 1.
  outcome("loss", ({ worstLoss }) => ({ scale: worstLoss === 1 ? "binary" : "real", value: ({ loss }) => loss })),
  outcome("memberAccuracy", ({ agents }) => ({
    scale: agents.length === 1 ? "binary" : "share",
    value: ({ firstStances, truth }) => shareHolding(firstStances, truth),
  })),
  outcome("consensus", consensus),
  outcome("cost", () => ({ scale: "real", value: ({ cost }) => cost })),
];
