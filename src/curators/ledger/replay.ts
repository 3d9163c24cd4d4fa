import { wordsFor } from "../../kernel/bits.js";
import type { Draw } from "../../kernel/key.js";
import type { ComparatorView, Protocol } from "../../model/protocols/protocol.js";
import { emptyDossier } from "../../records/curators/dossier.js";
import { emptyRuling, type Status } from "../../records/curators/ruling.js";
import { emptyStanding } from "../../records/curators/standing.js";
import type { Layout } from "../../records/layout.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { Votes } from "../../records/votes.js";
import type { Entry, LedgerEntry } from "./entries.js";
import { restored } from "./plain.js";

export interface Verdict {
  /** An option, or `NO_ANSWER`. */
  readonly answer: number;
  readonly probabilities: readonly number[];
}

/** A decision as the ledger has it, and as a protocol makes it from the ledger. */
export interface Replayed {
  readonly recorded: Verdict;
  readonly recomputed: Verdict;
  /** Each time that the protocol was asked. */
  readonly hearings: readonly { recorded: Verdict; recomputed: Verdict & { status: Status } }[];
  /** Unless it is "protocol", the recorded answer stands whatever the protocol says. */
  readonly decidedBy: string;
  /** Whether every hearing and the final decision came out as recorded, answer and probabilities. */
  readonly same: boolean;
}

export interface Bench {
  readonly layout: Layout;
  readonly protocol: Protocol;
  readonly name: string;
  readonly draw: Draw;
}

const BY_PROTOCOL = ["protocol", "evidence"];

/** Decides one task again from its entries, which run from `task` to `closed`. */
export function replayEntries(entries: readonly LedgerEntry[], bench: Bench): Replayed {
  const judgements: Entry<"judgement">[] = [];
  const hearings: Replayed["hearings"][number][] = [];
  let decidedBy = "protocol";
  let standing = NO_ANSWER;
  for (const entry of entries) {
    if (entry.kind === "judgement") judgements.push(entry);
    if (entry.kind === "hearing") {
      hearings.push({ recorded: verdictOf(entry), recomputed: ask(viewOf(judgements, entry, bench), bench) });
    }
    if (entry.kind === "decision") {
      decidedBy = BY_PROTOCOL.includes(entry.cause) ? "protocol" : entry.cause;
      standing = entry.answer;
    }
  }
  const recorded = verdictOf(entries.at(-1) as Entry<"closed">);
  const { answer, probabilities } = hearings[hearings.length - 1].recomputed;
  const recomputed = decidedBy === "protocol" ? { answer, probabilities } : { ...recorded, answer: standing };
  const same = [...hearings, { recorded, recomputed }].every((pair) => agree(pair.recorded, pair.recomputed));
  return { recorded, recomputed, hearings, decidedBy, same };
}

function verdictOf({ answer, probabilities }: Entry<"hearing" | "closed">): Verdict {
  return { answer, probabilities: probabilities.map(Number) };
}

/** The slack is for a ledger written under another version of the runtime's `Math.exp`. */
function agree(first: Verdict, second: Verdict): boolean {
  const near = (value: number, option: number): boolean => Math.abs(value - second.probabilities[option]) <= 1e-12;
  return first.answer === second.answer && first.probabilities.every(near);
}

function ask(view: ComparatorView, { protocol, name }: Bench): Verdict & { status: Status } {
  const ruling = { ...emptyRuling(), protocol: name };
  const [probabilities, logOdds] = [new Float64Array(view.options), new Float64Array(view.options)];
  const out = { answer: NO_ANSWER, probabilities, logOdds, curation: { ruling } };
  protocol.decide(view, out);
  return { answer: out.answer, probabilities: [...probabilities], status: ruling.status };
}

function viewOf(judgements: readonly Entry<"judgement">[], hearing: Entry<"hearing">, bench: Bench): ComparatorView {
  const { layout, draw } = bench;
  const { options, turns } = layout;
  const [agents, words] = [layout.agents.length, wordsFor(layout.readings)];
  const dossier = restored(emptyDossier(layout), hearing.dossier);
  const [likelihoods, beliefs] = [new Float64Array(agents * options), new Float64Array(agents * options)];
  const filed: Entry<"judgement">[] = [];
  for (const judgement of judgements) {
    const { agent, turn, signal } = judgement;
    if (agent === null) continue;
    filed[turn * agents + agent] = judgement;
    if (signal) likelihoods.set(signal.map(Number), agent * options);
    if (judgement.beliefs) beliefs.set(judgement.beliefs.map(Number), agent * options);
  }
  for (let at = 0; at < turns * agents; at++) {
    // A judgement stands until one in the same name replaces it.
    filed[at] ??= filed[at - agents];
    const { answer = NO_ANSWER, confidence = 0, evidence = [] } = filed[at] ?? {};
    dossier.stances[at] = answer;
    dossier.confidences[at] = confidence;
    for (const origin of evidence) dossier.origins[at * words + (origin >> 5)] |= 1 << origin;
  }
  const stances = Int32Array.from(hearing.counted ?? dossier.stances.subarray((turns - 1) * agents));
  const reporters = Int32Array.from(layout.reporters);
  const votes = new Votes(options);
  votes.count(reporters.map((agent) => stances[agent]));
  const evidence = Float64Array.from(hearing.evidence, Number);
  const standing = restored(emptyStanding(layout), hearing.standing);
  return { options, reporters, stances, votes, likelihoods, beliefs, evidence, dossier, standing, draw };
}
