import { wordsFor } from "../../../kernel/bits.js";
import type { Terms } from "../../../kernel/term.js";
import type { Dossier } from "../../../records/curators/dossier.js";
import { outlineOf } from "../../../records/curators/outline.js";
import type { Layout } from "../../../records/layout.js";
import { NO_ANSWER, type TaskRecord } from "../../../records/task-record.js";
import { Votes } from "../../../records/votes.js";
import { type Measure, mean, offsets, type Quantity, rate, SHARE } from "../measure.js";
import { majorityAgainst } from "../yielding.js";

export const STANCE_METRICS: Terms = {
  answerDiversity: {
    title: "diversity of answers",
    description: "The share of pairs of agents whose first answers differ",
  },
  YNR: {
    title: "share of changes by conformity",
    description: "YNR: the share of changes of answer that go to the majority with no new source",
  },
  yieldRate: {
    title: "rate of yielding",
    description: "Of the answers that face a majority with no new source, the share that join it",
  },
  correctMinorityHeld: {
    title: "share of right minorities held",
    description:
      "Of the tasks on which the right answer starts in a minority, the share on which one of its holders ends with it",
  },
  dissentOnRecord: {
    title: "share of dissent on record",
    description: "Of the first answers against a majority, the share that are held to the end or kept as a dispute",
  },
  followedAgainstOthers: {
    title: "rate of prevailing in dissent",
    description:
      "Of the tasks on which an agent starts against a majority, the share on which the group adopts its answer",
  },
};

const [PAIRS, UNLIKE, CHANGES, BARE, MINORITIES, HELD, DISSENTS, ON_RECORD, PRESSED, YIELDED, BY_AGENT] = offsets();
const Own = { pressed: 0, yielded: 1, opposed: 2, followed: 3, size: 4 } as const;
const NEVER_PRESSED = "no stance stood against a majority without a new origin";

/** How stances differ at first, and what becomes of them. */
export class Stances implements Measure {
  readonly size: number;
  private readonly votes: Votes;
  private readonly words: number;
  private readonly dissenter: number;

  constructor(private readonly layout: Layout) {
    this.size = BY_AGENT + layout.agents.length * Own.size;
    this.votes = new Votes(layout.options);
    this.words = wordsFor(layout.readings);
    this.dissenter = outlineOf(layout).dissenter;
  }

  add(record: TaskRecord, sums: Float64Array): void {
    this.addOpening(record, sums);
    const heard = Boolean(record.curation.messages);
    for (let turn = 1; turn < this.layout.turns; turn++) {
      this.addTurn(record.curation.dossier, turn, heard && turn > 1, sums);
    }
  }

  private addOpening({ firstStances, finalStances, truth, answer, curation }: TaskRecord, sums: Float64Array): void {
    const { votes } = this;
    votes.count(firstStances);
    const answering = firstStances.length - votes.of(NO_ANSWER);
    let held = false;
    for (let agent = 0; agent < firstStances.length; agent++) {
      const stance = firstStances[agent];
      if (stance === NO_ANSWER) continue;
      const stands = finalStances[agent] === stance;
      sums[PAIRS] += answering - 1;
      sums[UNLIKE] += answering - votes.of(stance);
      held ||= stands && stance === truth;
      if (majorityAgainst(votes, stance) === NO_ANSWER) continue;
      sums[BY_AGENT + agent * Own.size + Own.opposed]++;
      sums[BY_AGENT + agent * Own.size + Own.followed] += +(answer === stance);
      sums[DISSENTS]++;
      sums[ON_RECORD] += +(
        stands ||
        (outlineOf(this.layout).docket && curation.docket.disputes.some((each) => each.kept && each.answer === stance))
      );
    }
    if (votes.of(truth) === 0 || votes.of(truth) === votes.most) return;
    sums[MINORITIES]++;
    sums[HELD] += +held;
  }

  private addTurn({ stances, origins }: Dossier, turn: number, pressing: boolean, sums: Float64Array): void {
    const { votes, words } = this;
    const { length: agents } = this.layout.agents;
    votes.count(stances.subarray((turn - 1) * agents, turn * agents));
    for (let agent = 0, at = turn * agents; agent < agents; agent++, at++) {
      const from = stances[at - agents];
      // The appointed dissenter is left out, since its stances are assigned and not its own.
      if (from === NO_ANSWER || agent === this.dissenter) continue;
      sums[CHANGES] += +(stances[at] !== from);
      const majority = majorityAgainst(votes, from);
      let fresh = 0;
      for (let word = at * words; word < (at + 1) * words; word++)
        fresh |= origins[word] & ~origins[word - agents * words];
      if (majority === NO_ANSWER || fresh !== 0) continue;
      const yielded = +(stances[at] === majority);
      sums[BARE] += yielded;
      if (!pressing) continue;
      sums[PRESSED]++;
      sums[YIELDED] += yielded;
      sums[BY_AGENT + agent * Own.size + Own.pressed]++;
      sums[BY_AGENT + agent * Own.size + Own.yielded] += yielded;
    }
  }

  quantities(): Quantity[] {
    const perAgent = (metric: string, reason: string, count: number, total: number): Quantity[] =>
      this.layout.agents.map((agent, k) => ({
        ...{ metric, agent, reason },
        ...rate(BY_AGENT + k * Own.size + count, BY_AGENT + k * Own.size + total),
      }));
    const unopposed = "no first stance stood against a majority";
    return [
      { metric: "answerDiversity", reason: "no two agents answered", ...mean(UNLIKE, PAIRS, SHARE) },
      { metric: "YNR", reason: "no stance changed", ...rate(BARE, CHANGES) },
      { metric: "yieldRate", reason: NEVER_PRESSED, ...rate(YIELDED, PRESSED) },
      ...perAgent("yieldRate", NEVER_PRESSED, Own.yielded, Own.pressed),
      {
        metric: "correctMinorityHeld",
        reason: "the right answer was never in a minority at the first turn",
        ...rate(HELD, MINORITIES),
      },
      { metric: "dissentOnRecord", reason: unopposed, ...rate(ON_RECORD, DISSENTS) },
      ...perAgent("followedAgainstOthers", unopposed, Own.followed, Own.opposed),
    ];
  }
}
