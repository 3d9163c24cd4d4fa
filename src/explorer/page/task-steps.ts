import type { ClaimRow, EventRow } from "../../commands/replay/rows.js";
import { STAGES, type Stage } from "../../records/task-record.js";
import { counted, listed } from "../../report/format.js";
import type { Trace } from "../messages.js";

/** A stretch of one task that is shown at once. */
export interface Step {
  readonly title: string;
  readonly events: readonly EventRow[];
  /** The gate whose verdicts come in here. */
  readonly gate?: string;
}

/** The stances of a turn are a step, and so is all that happens from then until the next turn. */
export function stepsOf({ events, gates, claims }: Trace): Step[] {
  const groups: EventRow[][] = [];
  const keyOf = ({ kind, time }: EventRow): string =>
    ["stance", "decision", "version"].includes(kind) ? `${kind} ${time}` : `${Math.floor(time)}`;
  for (const event of events) {
    const last = groups.at(-1);
    // What arrives after the decision can change nothing, and is shown with it.
    const decision = groups.find(([{ kind }]) => kind === "decision");
    if (decision && ["message", "review"].includes(event.kind)) decision.push(event);
    else if (last && keyOf(last[0]) === keyOf(event)) last.push(event);
    else groups.push([event]);
  }
  const gateStep = (gate: string): Step[] =>
    gates.includes(gate) && claims.length > 0 ? [{ title: `The ${gate} gate`, events: [], gate }] : [];
  const hasReviews = events.some(({ kind }) => kind === "review");
  return groups.flatMap((own, k) => [
    ...(own[0].kind === "decision" ? gateStep("aggregation") : []),
    { title: titleOf(own), events: own },
    ...(k === 0 ? [...gateStep("agenda"), ...(hasReviews ? [] : gateStep("review"))] : []),
  ]);
}

function titleOf(events: readonly EventRow[]): string {
  const [{ kind, turn }] = events;
  if (kind === "stance") return turn === 0 ? "First answers" : `Answers at turn ${turn}`;
  if (kind === "decision") return "The group decides";
  if (kind === "version") return "A version is published";
  const kinds = [...new Set(events.map((event) => event.kind))];
  const countOf = (own: string): number => events.filter((event) => event.kind === own).length;
  return listed(kinds.map((own) => counted(countOf(own), own === "wake" ? "wake-up" : own).replace("vetos", "vetoes")));
}

export function optionWords(option: number | null): string {
  return option === null ? "no answer" : `option ${option}`;
}

export function eventWords({ kind, agent, listener, stance, claims, outcome }: EventRow): string {
  const cited = claims.length > 0 ? `claim${claims.length > 1 ? "s" : ""} ${claims.join(", ")}` : "";
  if (kind === "message") {
    const content = listed([stance === null ? "" : optionWords(stance), cited].filter(Boolean)) || "nothing";
    return `${agent} to ${listener}: ${content}${outcome === "delivered" ? "" : ` (${outcome})`}`;
  }
  if (kind === "review") return `${cited} ${outcome} its review`;
  if (kind === "veto") return `${agent} vetoes, citing ${cited}`;
  if (kind === "ruling") return `the veto that cites ${cited} is ${outcome}`;
  if (kind === "wake") return `${cited} is woken: ${outcome}`;
  return `${agent ?? "the group"}: ${optionWords(stance)}${outcome ? `, ${outcome}` : ""}`;
}

/** What became of a claim at a gate, as far as the steps so far have shown. */
export function verdictOf(claim: ClaimRow, gate: string, steps: readonly Step[]): "passed" | "stopped" | undefined {
  const isKnown = steps.some(
    ({ gate: own, events }) =>
      own === gate ||
      own === "aggregation" ||
      events.some(
        ({ kind, claims }) => kind === "decision" || (gate === "review" && kind === gate && claims[0] === claim.claim),
      ),
  );
  const [here, stop] = [gate, claim.gate].map((stage) => STAGES.indexOf(stage as Stage));
  if (!isKnown || !claim.voiced || (stop >= 0 && stop < here)) return undefined;
  return stop === here ? "stopped" : "passed";
}
