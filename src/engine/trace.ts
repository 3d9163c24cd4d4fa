/** One thing that happened inside a task. Agents and claims are given by position. */
export type TraceEvent = { readonly time: number } & (
  | { readonly kind: "stance"; readonly agent: number; readonly turn: number; readonly stance: number }
  | { readonly kind: "review"; readonly claim: number }
  | { readonly kind: "wake"; readonly claim: number }
  | { readonly kind: "veto"; readonly agent: number; readonly claim: number }
  | { readonly kind: "ruling"; readonly claim: number; readonly upheld: boolean }
  | {
      readonly kind: "message";
      readonly agent: number;
      readonly listener: number;
      readonly turn: number;
      readonly stance: number;
      readonly claims: readonly number[];
      readonly fate: "delivered" | "lost" | "late";
    }
);

export function traceStances(
  trace: (event: TraceEvent) => void,
  time: number,
  turn: number,
  stances: Int32Array,
  asked: Int32Array,
): void {
  for (const agent of asked) trace({ time, kind: "stance", agent, turn, stance: stances[agent] });
}
