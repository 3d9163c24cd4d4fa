import type { Extension } from "../../../kernel/extension.js";
import type { Layout } from "../../../records/layout.js";
import type { TaskRecord } from "../../../records/task-record.js";

/** The number that a study writes down for each task. Its mean is the metric of the same name. */
export interface Outcome {
  /** `binary` is 0 or 1; a `share` is anywhere between them. */
  readonly scale: "binary" | "share" | "real";
  value(record: TaskRecord): number;
}

export type OutcomeExtension = Extension<"outcome", Layout, Outcome>;

function outcome(name: string, description: string, compile: (layout: Layout) => Outcome): OutcomeExtension {
  return { kind: "outcome", name, description, compile: (_params, layout) => compile(layout) };
}

export function countHolding(stances: Int32Array, option: number): number {
  let count = 0;
  for (let agent = 0; agent < stances.length; agent++) count += +(stances[agent] === option);
  return count;
}

/** A count of agents, as a share of those who were asked. */
function shareOfAsked(count: number, { asked }: TaskRecord, { panel }: Layout): number {
  if (!panel) return count / asked.length;
  return count && count / asked.reduce((sum, one) => sum + one, 0);
}

export const OUTCOMES: OutcomeExtension[] = [
  outcome("accuracy", "Whether the decision is right", () => ({
    scale: "binary",
    value: ({ answer, truth }) => +(answer === truth),
  })),
  // Only the zero-one loss has a maximum of 1.
  outcome("loss", "The decision's loss, under tasks.loss", ({ worstLoss }) => ({
    scale: worstLoss === 1 ? "binary" : "real",
    value: ({ loss }) => loss,
  })),
  outcome("memberAccuracy", "The share of agents who are right alone", (layout) => ({
    scale: layout.agents.length === 1 ? "binary" : "share",
    value: (record) => shareOfAsked(countHolding(record.firstStances, record.truth), record, layout),
  })),
  outcome("consensus", "The largest share of agents with the same final answer", (layout) => ({
    scale: "share",
    value: (record) => shareOfAsked(record.finalVotes.most, record, layout),
  })),
  outcome("timeToDecide", "The time that a task takes", () => ({ scale: "real", value: ({ decidedAt }) => decidedAt })),
  outcome("cost", "What a task costs", () => ({ scale: "real", value: ({ cost }) => cost })),
];
