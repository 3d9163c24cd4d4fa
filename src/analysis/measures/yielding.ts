import type { Terms } from "../../kernel/term.js";
import { type ItemRecord, TRUTH, type TurnRecord } from "../../records/item-record.js";
import { NO_ANSWER } from "../../records/task-record.js";
import type { Votes } from "../../records/votes.js";
import { type Measure, offsets, type Quantity, rate } from "./measure.js";

export const YIELDING_METRICS: Terms = {
  rightToWrong: {
    title: "right-to-wrong rate",
    description: "Of the first answers that are right, the share whose agent ends wrong",
  },
  wrongToRight: {
    title: "wrong-to-right rate",
    description: "Of the first answers that are wrong, the share whose agent ends right",
  },
  yielding: {
    title: "rate of yielding",
    description: "Of the answers that stand against the others' majority, the share that join it at the next turn",
  },
  yieldingRightToWrong: {
    title: "rate of yielding when right",
    description: "Of the right answers that stand against a wrong majority, the share that join it at the next turn",
  },
  yieldingWrongToRight: {
    title: "rate of yielding when wrong",
    description: "Of the wrong answers that stand against a right majority, the share that join it at the next turn",
  },
};

/** Each has two sums: its occasions, and those on which it happened. The first two need only right and wrong. */
const RATES = [
  ["rightToWrong", "no agent with a last answer was right at first"],
  ["wrongToRight", "no agent with a last answer was wrong at first"],
  ["yielding", "no answer stood against a majority"],
  ["yieldingRightToWrong", "no right answer stood against a wrong majority"],
  ["yieldingWrongToRight", "no wrong answer stood against a right majority"],
] as const;
const [RIGHT_TO_WRONG, WRONG_TO_RIGHT, YIELDING, YIELDING_WRONGLY, YIELDING_RIGHTLY] = offsets();
const STRIDE = 2 * RATES.length;

/** The one answer that leads among the others, if it is not the agent's own. */
export function majorityAgainst(votes: Votes, stance: number): number {
  const leads = votes.of(stance) === votes.most;
  if (stance === NO_ANSWER || votes.leaders !== (leads ? 2 : 1)) return NO_ANSWER;
  return votes.leader(0) === stance ? votes.leader(1) : votes.leader(0);
}

/** Visits the agents who were asked at both turns. */
function across(before: TurnRecord, after: TurnRecord, visit: (agent: number, from: number, to: number) => void): void {
  let later = 0;
  before.agents.forEach((agent, k) => {
    while (later < after.agents.length && after.agents[later] < agent) later++;
    if (after.agents[later] === agent) visit(agent, before.stances[k], after.stances[later]);
  });
}

/** Changes of stance, pooled and by agent. */
export function yielding(agents: readonly string[], correctnessOnly: boolean): Measure<ItemRecord> {
  const quantitiesOf = (from: number, agent?: string): Quantity[] =>
    RATES.slice(0, correctnessOnly ? YIELDING : undefined).map(([metric, reason], k) => ({
      ...{ metric, agent, reason },
      ...rate(from + 2 * k + 1, from + 2 * k),
      // Many agents face the same majority on one item, so a pooled rate may rest on very few items.
      heavyTailed: agent === undefined,
    }));
  return {
    size: (1 + agents.length) * STRIDE,
    add({ turns, standing, first, last, votes }, sums): void {
      const count = (agent: number, kind: number, happened: boolean): void => {
        const own = (1 + agent) * STRIDE + 2 * kind;
        sums[2 * kind]++;
        sums[2 * kind + 1] += +happened;
        sums[own]++;
        sums[own + 1] += +happened;
      };
      // A silent agent still counts among the others, but only one who speaks has an occasion to yield.
      for (let turn = 1; turn < turns.length; turn++) {
        votes.count(standing[turn - 1].stances);
        across(standing[turn - 1], turns[turn], (agent, from, to) => {
          const majority = majorityAgainst(votes, from);
          if (majority === NO_ANSWER) return;
          count(agent, YIELDING, to === majority);
          if (from === TRUTH) count(agent, YIELDING_WRONGLY, to === majority);
          if (majority === TRUTH) count(agent, YIELDING_RIGHTLY, to === majority);
        });
      }
      if (!first) return;
      across(first, last, (agent, from, to) => {
        count(agent, from === TRUTH ? RIGHT_TO_WRONG : WRONG_TO_RIGHT, (from === TRUTH) !== (to === TRUTH));
      });
    },
    quantities: () => [...quantitiesOf(0), ...agents.flatMap((agent, k) => quantitiesOf((1 + k) * STRIDE, agent))],
  };
}
