import { countBits, lowestBit, wordsFor } from "../../../kernel/bits.js";
import type { Terms } from "../../../kernel/term.js";
import type { Layout } from "../../../records/layout.js";
import { NO_ANSWER, opposes, type TaskRecord } from "../../../records/task-record.js";
import { type Measure, mean, offsets, POSITIVE, type Quantity, rate, SHARE } from "../measure.js";

export const SOURCE_METRICS: Terms = {
  ISR: {
    title: "independent support rate",
    description: "ISR: the share of decisions with two or more distinct sources in their favour",
  },
  agreementScore: {
    title: "agreement with the decision",
    description: "The mean share of agents whose last answer is the group's decision",
  },
  evidenceSupport: {
    title: "support from evidence",
    description: "The mean share of the sources before a decision that are in its favour",
  },
  unsupportedAgreement: {
    title: "unsupported agreement",
    description: "The share of unanimous decisions that have fewer than two distinct sources in their favour",
  },
  sourceDiversity: {
    title: "diversity of sources",
    description: "Of the evidence held beyond that of the best-supplied agent, the share that adds a distinct source",
  },
  messagesRead: {
    title: "number of messages read",
    description: "The mean number of messages per task that arrive in time to be read",
  },
  newOriginsPerMessage: {
    title: "new sources per message",
    description: "The mean number of sources that a message brings to an agent who had not met them",
  },
  newOriginsPerTurn: {
    title: "new sources per turn",
    description: "The mean number of sources that an agent meets for the first time in a turn of discussion",
  },
  newOriginsAtTurn: {
    title: "new sources at the turn",
    description: "The mean number of sources that an agent meets for the first time in the given turn's messages",
  },
};

const [
  TASKS,
  DECISIONS,
  CHAINS,
  AGREEMENT,
  SOURCED,
  SUPPORT,
  UNANIMOUS,
  UNSUPPORTED,
  EXTRA_ORIGINS,
  EXTRA_READINGS,
  MESSAGES,
  MET,
  BY_TURN,
] = offsets();

/** The origins that a group starts from, meets in discussion, and rests its decision on. */
export class Sources implements Measure {
  readonly size: number;
  private readonly words: number;
  /** The turns at which messages are sent. */
  private readonly spoken: number;
  private readonly pooled: Int32Array;

  constructor(private readonly layout: Layout) {
    this.words = wordsFor(layout.readings);
    this.spoken = layout.turns - 2;
    this.size = BY_TURN + this.spoken;
    this.pooled = new Int32Array(this.words);
  }

  add(record: TaskRecord, sums: Float64Array): void {
    const { origins } = record.curation.dossier;
    const stride = this.layout.agents.length * this.words;
    sums[TASKS]++;
    sums[MESSAGES] += record.curation.messages;
    for (let turn = 1; turn <= this.spoken; turn++) {
      let met = 0;
      for (let at = turn * stride; at < (turn + 1) * stride; at++)
        met += countBits(origins[at + stride] & ~origins[at]);
      sums[MET] += met;
      sums[BY_TURN + turn - 1] += met;
    }
    this.addPacks(origins, sums);
    if (record.answer !== NO_ANSWER) this.addDecision(record, sums);
  }

  private addPacks(origins: Int32Array, sums: Float64Array): void {
    const { pooled, words } = this;
    let largest = 0;
    pooled.fill(0);
    for (let agent = 0; agent < this.layout.agents.length; agent++) {
      let held = 0;
      for (let word = 0; word < words; word++) {
        held += countBits(origins[agent * words + word]);
        pooled[word] |= origins[agent * words + word];
      }
      sums[EXTRA_READINGS] += held;
      largest = Math.max(largest, held);
    }
    sums[EXTRA_READINGS] -= largest;
    sums[EXTRA_ORIGINS] += pooled.reduce((sum, word) => sum + countBits(word), 0) - largest;
  }

  private addDecision(record: TaskRecord, sums: Float64Array): void {
    const { claims, answer, finalVotes } = record;
    let behind = 0;
    let against = 0;
    this.poolDecided(record);
    for (let word = 0; word < this.words; word++) {
      for (let rest = this.pooled[word]; rest !== 0; rest &= rest - 1) {
        const origin = (word << 5) + lowestBit(rest);
        if (opposes(claims, origin, answer)) against++;
        else behind += +(claims.source[origin] >= 0);
      }
    }
    const answering = this.layout.agents.length - finalVotes.of(NO_ANSWER);
    const unanimous = answering > 1 && finalVotes.of(answer) === answering;
    sums[DECISIONS]++;
    sums[CHAINS] += +(behind >= 2);
    sums[AGREEMENT] += finalVotes.of(answer) / this.layout.agents.length;
    sums[UNANIMOUS] += +unanimous;
    sums[UNSUPPORTED] += +(unanimous && behind < 2);
    if (behind + against === 0) return;
    sums[SOURCED]++;
    sums[SUPPORT] += behind / (behind + against);
  }

  /** The origins before the decision: those that the comparator read or, for a vote, those that the voters met. */
  private poolDecided({ claims, curation }: TaskRecord): void {
    const { pooled, words } = this;
    const { readsClaims, reporters, turns, agents } = this.layout;
    pooled.fill(0);
    if (readsClaims) {
      claims.origin.forEach((origin, claim) => {
        pooled[origin >> 5] |= claims.read[claim] << origin;
      });
      return;
    }
    for (const agent of reporters) {
      const from = ((turns - 1) * agents.length + agent) * words;
      for (let word = 0; word < words; word++) pooled[word] |= curation.dossier.origins[from + word];
    }
  }

  quantities(): Quantity[] {
    const { spoken } = this;
    const { length: agents } = this.layout.agents;
    const reason = "no answer was given";
    return [
      { metric: "ISR", reason, ...rate(CHAINS, DECISIONS) },
      { metric: "agreementScore", reason, ...rate(AGREEMENT, DECISIONS) },
      { metric: "evidenceSupport", reason: "no origin came before a decision", ...rate(SUPPORT, SOURCED) },
      { metric: "unsupportedAgreement", reason: "no decision was unanimous", ...rate(UNSUPPORTED, UNANIMOUS) },
      {
        metric: "sourceDiversity",
        reason: "fewer than two agents have readings",
        ...mean(EXTRA_ORIGINS, EXTRA_READINGS, SHARE),
      },
      { metric: "messagesRead", ...mean(MESSAGES, TASKS, POSITIVE) },
      { metric: "newOriginsPerMessage", reason: "no message arrived", ...mean(MET, MESSAGES, POSITIVE) },
      {
        metric: "newOriginsPerTurn",
        reason: "there are no turns",
        range: POSITIVE,
        value: (sums) => sums[MET] / (sums[TASKS] * agents * spoken),
      },
      ...Array.from(
        { length: spoken },
        (_, k): Quantity => ({
          metric: "newOriginsAtTurn",
          labels: { turn: k + 1 },
          range: POSITIVE,
          value: (sums) => sums[BY_TURN + k] / (sums[TASKS] * agents),
        }),
      ),
    ];
  }
}
