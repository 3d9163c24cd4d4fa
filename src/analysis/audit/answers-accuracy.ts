import type { Terms } from "../../kernel/term.js";
import { type ItemRecord, TRUTH } from "../../records/item-record.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { type Measure, offsets, type Quantity, rate } from "../measures/measure.js";
import { MemberAccuracy } from "../measures/member-accuracy.js";
import { addTurn, memberRate, TurnSum, turnQuantities } from "../measures/turns.js";

export const VOTE_METRICS: Terms = {
  accuracyAtLeast: {
    title: "lower bound on vote's accuracy",
    description: "The vote's accuracy if wrong answers always agree, for a log that says only who was right",
  },
  accuracyAtMost: {
    title: "upper bound on vote's accuracy",
    description: "The share of items that some agent gets right, which no vote can exceed",
  },
  abstention: {
    title: "abstention rate",
    description: "The share of the agents asked at the first turn who give no answer",
  },
};

const [ITEMS, CREDIT, ANY_RIGHT, CONSENSUS, ASKED, RIGHT, ABSTAINED, MEMBERS] = offsets();

/**
 * A log records no decision, so the plurality vote of the last answers stands in for one.
 * With `bounded`, wrong answers cannot be told apart, and the vote is only known to lie between two bounds.
 */
export function voteAccuracy(agents: readonly string[], bounded: boolean): Measure<ItemRecord> {
  const members = new MemberAccuracy(agents, MEMBERS);
  return {
    size: MEMBERS + members.size,
    add({ deciding, first, votes }, sums): void {
      votes.count(deciding.stances);
      sums[ITEMS]++;
      sums[CREDIT] += votes.credit(TRUTH);
      sums[ANY_RIGHT] += +(votes.of(TRUTH) > 0);
      sums[CONSENSUS] += votes.most / deciding.stances.length;
      if (!first) return;
      votes.count(first.stances);
      sums[ASKED] += first.stances.length;
      sums[RIGHT] += votes.of(TRUTH);
      sums[ABSTAINED] += votes.of(NO_ANSWER);
      members.addSome(first.agents, first.stances, TRUTH, sums);
    },
    quantities(): Quantity[] {
      // Answers to one item are not independent, so the items are the trials.
      const trials = (sums: Float64Array): number => sums[ITEMS];
      const pooled = { metric: "memberAccuracy", ...rate(RIGHT, ASKED), trials };
      const byAgent = members.quantities("memberAccuracy", "it was not asked at the first turn");
      if (bounded) {
        const atLeast = { metric: "accuracyAtLeast", ...rate(CREDIT, ITEMS) };
        return [atLeast, { metric: "accuracyAtMost", ...rate(ANY_RIGHT, ITEMS) }, pooled, ...byAgent];
      }
      return [
        { metric: "accuracy", ...rate(CREDIT, ITEMS) },
        pooled,
        { metric: "consensus", ...rate(CONSENSUS, ITEMS) },
        { metric: "abstention", ...rate(ABSTAINED, ASKED), trials },
        ...byAgent,
      ];
    },
  };
}

/** Accuracy at each of a log's `turns`, and the members' at each item's last. */
export function turnAccuracy(
  agents: readonly string[],
  turns: readonly number[],
  correctnessOnly: boolean,
): Measure<ItemRecord> {
  const final = turns.length * TurnSum.size;
  const members = new MemberAccuracy(agents, final + TurnSum.size);
  return {
    size: final + TurnSum.size + members.size,
    add({ standing, last, votes }, sums): void {
      // An item whose debate ended early keeps its last answers, so that the later turns describe the same items.
      let next = 0;
      turns.forEach((turn, k) => {
        while (next < standing.length && standing[next].turn <= turn) next++;
        if (next > 0) addTurn(sums, k * TurnSum.size, standing[next - 1].stances, TRUTH, votes);
      });
      addTurn(sums, final, last.stances, TRUTH, votes);
      members.addSome(last.agents, last.stances, TRUTH, sums);
    },
    quantities: () => [
      { metric: "finalMemberAccuracy", ...memberRate(final) },
      ...turnQuantities(turns).filter(({ metric }) => !correctnessOnly || metric !== "turnVoteAccuracy"),
      ...members.quantities("finalMemberAccuracy", "it was asked no item"),
    ],
  };
}
