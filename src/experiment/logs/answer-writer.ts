import type { Task } from "../../engine/task.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { softmax } from "../../stats/softmax.js";
import type { LogWriter, NameCells } from "./writer.js";

/** A, B, …, Z, AA, AB, … */
export function letters(option: number): string {
  return (option >= 26 ? letters(Math.floor(option / 26) - 1) : "") + String.fromCharCode(65 + (option % 26));
}

/** The stance and stated confidence of every agent who was asked, at every turn. */
export class AnswerWriter implements LogWriter {
  readonly header: string;
  private readonly labels: string[];
  private readonly stated: Float64Array;
  /** Per turn between the first and the last, whose stances the record does not keep: the stances and the beliefs. */
  private readonly between: [Int32Array, Float64Array][] = [];

  constructor(
    private readonly task: Task,
    private readonly names: NameCells,
  ) {
    const { options, layout, deadline } = task.plan;
    this.header = `item,agent,answer,truth,turn,confidence,domain,family${layout.difficulty ? ",difficulty" : ""}`;
    this.labels = Array.from({ length: options }, (_, option) => letters(option));
    this.stated = new Float64Array(options);
    task.phases.revised.push(() => {
      const turn = task.events.now;
      if (turn < deadline) this.between[turn] = [task.record.finalStances.slice(), task.beliefs.slice()];
    });
  }

  write(lines: string[], id: string): void {
    const { plan, record, beliefs } = this.task;
    this.writeTurn(lines, id, 0, record.firstStances, record.firstBeliefs);
    this.between.forEach((held, turn) => {
      this.writeTurn(lines, id, turn, ...held);
    });
    if (plan.revises) this.writeTurn(lines, id, plan.deadline, record.finalStances, beliefs);
  }

  private writeTurn(lines: string[], id: string, turn: number, stances: Int32Array, beliefs: Float64Array): void {
    const { labels, stated, names } = this;
    const { plan, record } = this.task;
    const difficulty = plan.layout.difficulty ? `,${record.difficulty}` : "";
    const [truth, domain] = [labels[record.truth], names.domains[record.domain]];
    stances.forEach((stance, agent) => {
      if (record.asked[agent] === 0) return;
      softmax(beliefs, agent * plan.options, stated);
      const [answer, confidence] = stance === NO_ANSWER ? ["", ""] : [labels[stance], stated[stance]];
      const said = `${id},${names.agents[agent]},${answer},${truth},${turn},${confidence}`;
      lines.push(`${said},${domain},${names.families[agent]}${difficulty}\n`);
    });
  }
}
