import { NO_ANSWER } from "../../records/task-record.js";
import { type ComparatorView, callersOf, callsOf, type Protocol } from "./protocol.js";

/** How far the answer's probability leads that of the best other option. */
export function marginOf({ answer, probabilities }: { answer: number; probabilities: ArrayLike<number> }): number {
  if (answer === NO_ANSWER) return 0;
  let rival = 0;
  for (let option = 0; option < probabilities.length; option++) {
    if (option !== answer) rival = Math.max(rival, probabilities[option]);
  }
  // Vote shares are rounded, and a lead that equals the margin is not below it.
  return Math.max(0, probabilities[answer] - rival) + 1e-12;
}

/** Whether the agents whom the protocol heard gave different answers. */
function isSplit(protocol: Protocol, view: ComparatorView): boolean {
  if (!protocol.asks) return view.votes.most < view.reporters.length - view.votes.of(NO_ANSWER);
  const answers = Array.from(protocol.asks(view), (agent) => view.stances[agent]);
  return new Set(answers.filter((answer) => answer !== NO_ANSWER)).size > 1;
}

/** The same protocol, withholding its answer below a margin if there is one. */
export function abstaining(protocol: Protocol, abstention?: { readonly margin: number }): Protocol {
  if (!abstention) return protocol;
  return {
    readsClaims: protocol.readsClaims,
    needs: protocol.needs,
    oracle: protocol.oracle,
    calls: protocol.calls,
    callsOn: (view) => callsOf(protocol, view),
    callersOn: (view) => callersOf(protocol, view),
    decide(view, out, oracle): void {
      protocol.decide(view, out, oracle);
      if (out.answer !== NO_ANSWER && marginOf(out) >= abstention.margin) return;
      out.answer = NO_ANSWER;
      const { ruling } = out.curation;
      if (ruling.status !== "escalated") ruling.status = isSplit(protocol, view) ? "contested" : "abstained";
    },
  };
}
