import type { Terms } from "../../kernel/term.js";
import { AskedList } from "../../records/asked.js";
import type { Layout } from "../../records/layout.js";
import type { TaskRecord } from "../../records/task-record.js";
import { Votes } from "../../records/votes.js";
import { type Measure, type Quantity, rate } from "./measure.js";
import { MemberAccuracy, NEVER_ASKED } from "./member-accuracy.js";

export const TURN_METRICS: Terms = {
  turnVoteAccuracy: {
    title: "vote's accuracy by turn",
    description:
      "The share of tasks that a plurality vote at the given turn would get right; a tie counts by its share",
  },
  turnMemberAccuracy: {
    title: "members' accuracy by turn",
    description: "The share of agents' answers at the given turn that are right",
  },
};

/** The sums that each turn has, in runs and in logs alike. */
export const TurnSum = { tasks: 0, credit: 1, answers: 2, right: 3, size: 4 } as const;

/** Adds one task's stances at one turn to the sums that start at `at`. `votes` is a reusable counter. */
export function addTurn(sums: Float64Array, at: number, stances: Int32Array, truth: number, votes: Votes): void {
  votes.count(stances);
  sums[at + TurnSum.tasks]++;
  sums[at + TurnSum.credit] += votes.credit(truth);
  sums[at + TurnSum.answers] += stances.length;
  sums[at + TurnSum.right] += votes.of(truth);
}

/** The share of right stances in those sums. Answers to one task are not independent, so tasks are the trials. */
export function memberRate(at: number): Pick<Quantity, "range" | "value" | "trials"> {
  return { ...rate(at + TurnSum.right, at + TurnSum.answers), trials: (sums) => sums[at + TurnSum.tasks] };
}

/** The vote's accuracy and the members' at each of these turns, whose sums follow one another from 0. */
export function turnQuantities(turns: readonly number[]): Quantity[] {
  const reason = "no item has that turn";
  const each = (metric: string, read: typeof memberRate): Quantity[] =>
    turns.map((turn, k) => ({ metric, labels: { turn }, reason, ...read(k * TurnSum.size) }));
  return [
    ...each("turnVoteAccuracy", (at) => rate(at + TurnSum.credit, at + TurnSum.tasks)),
    ...each("turnMemberAccuracy", memberRate),
  ];
}

/** How a simulated discussion goes: accuracy turn by turn, and each agent's at the end. */
export class Turns implements Measure {
  readonly size: number;
  private readonly votes: Votes;
  private readonly members: MemberAccuracy;
  private readonly panel: AskedList | undefined;

  constructor(private readonly layout: Layout) {
    this.votes = new Votes(layout.options);
    this.members = new MemberAccuracy(
      layout.agents,
      layout.turns * TurnSum.size,
      layout.panel ? undefined : TurnSum.tasks,
    );
    this.panel = layout.panel && new AskedList(layout.agents.length);
    this.size = layout.turns * TurnSum.size + this.members.size;
  }

  add({ asked, firstStances, turnStances, finalStances, truth }: TaskRecord, sums: Float64Array): void {
    const { votes, panel } = this;
    panel?.read(asked);
    const last = this.layout.turns - 1;
    for (let turn = 0; turn <= last; turn++) {
      // Where no message is sent, no turn is recorded and the first stances stand.
      const between = turn > 0 && turn <= turnStances.length ? turnStances[turn - 1] : firstStances;
      const stances = turn === last ? finalStances : between;
      addTurn(sums, turn * TurnSum.size, panel ? panel.pick(stances) : stances, truth, votes);
    }
    if (panel) this.members.addSome(panel.agents, panel.pick(finalStances), truth, sums);
    else this.members.addAll(finalStances, truth, sums);
  }

  quantities(): Quantity[] {
    return [
      ...turnQuantities(Array.from({ length: this.layout.turns }, (_, turn) => turn)),
      ...this.members.quantities("finalMemberAccuracy", this.layout.panel && NEVER_ASKED),
    ];
  }
}
