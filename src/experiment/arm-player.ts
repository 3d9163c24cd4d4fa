import type { OutcomeExtension } from "../inference/power/outcomes.js";
import { Key } from "../kernel/key.js";
import { type Address, type Roots, rootsOf } from "../model/address.js";
import { openingState, type RoundState } from "../model/round-state.js";
import { runTask } from "../model/run-task.js";
import { Task } from "../model/task.js";
import { AS_RUN } from "../records/intervention.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Scenario } from "../scenario/schema.js";
import { type FoundQuantity, findQuantity, type OutcomeChoice } from "./outcome-choice.js";
import type { Plans } from "./plans.js";
import { playReplicate } from "./replicate.js";
import { Tally } from "./tally.js";

export interface StudyArm {
  readonly name: string;
  /** Its `measures` are the groups that the outcomes read. */
  readonly scenario: Scenario;
  /** Arms that give a key the same name share its draws. */
  readonly keys: { readonly item: string; readonly response: string };
}

/** Plays one arm of simulated studies, a row at a time. A row is a task or a whole replicate. */
export class ArmPlayer {
  /** Per outcome: its value on the row last played. */
  readonly outcomes: (() => number)[];
  readonly record: TaskRecord;
  /** Of the row last played. */
  cost = 0;

  private readonly task: Task;
  private readonly tally: Tally;
  private readonly spare: Task | undefined;
  private readonly address: Address;
  /** The row's sums, round after round. */
  private readonly block: Float64Array;
  private state!: RoundState;
  private studyRoots!: Roots;

  constructor(
    { scenario, keys }: StudyArm,
    choices: readonly OutcomeChoice[],
    private readonly byTask: boolean,
    plans: Plans,
  ) {
    const { registry } = plans;
    this.task = plans.task(scenario);
    const { plan, record } = this.task;
    const tally = new Tally(plan, registry);
    const rounds = byTask ? 1 : scenario.rounds;
    this.tally = tally;
    this.record = record;
    this.spare = tally.measures.some(({ interventions }) => interventions) ? new Task(plan) : undefined;
    this.address = { roots: rootsOf(scenario.seed, keys), replicate: 0, round: 0, task: 0 };
    this.block = new Float64Array(rounds * tally.sums.length);
    this.outcomes = choices.map((choice) => {
      if ("name" in choice) {
        const outcome = registry.get<OutcomeExtension>("outcome", choice.name).compile({}, plan.layout);
        return () => outcome.value(record);
      }
      const group = tally.groups.indexOf(choice.group);
      const { quantity, history } = findQuantity(tally.measures[group], choice) as FoundQuantity;
      const sums = tally.sumsOf(group, this.block, byTask ? 0 : (choice.round ?? rounds - 1));
      return () => quantity.value(history ? tally.historyOf(group, this.block) : sums);
    });
  }

  open(study: number): void {
    const { roots } = this.address;
    this.address.replicate = study;
    if (this.byTask) this.state = openingState(this.task.plan, roots, study);
    // No task has round −2.
    else
      this.studyRoots = {
        item: new Key().derive(roots.item, study, -2, 0),
        response: new Key().derive(roots.response, study, -2, 0),
      };
  }

  play(row: number): void {
    const { task, address } = this;
    this.cost = 0;
    if (!this.byTask) {
      const { rounds, tasks } = task.plan.scenario;
      playReplicate(task, this.studyRoots, row, { rounds, firstTask: 0, endTask: tasks.count }, this);
      return;
    }
    address.task = row;
    let { state } = this;
    // The tests take tasks as independent, so what a replicate draws once is drawn for each.
    if (task.plan.variesByReplicate) {
      state = openingState(task.plan, address.roots, address.replicate, row);
      // But a real study has one library of twins, whether or not its analysis allows for that.
      state = { ...state, library: this.state.library };
    }
    this.add(runTask(task, state, address, AS_RUN), address, state);
    if (this.block.length > 0) this.endRound(0);
  }

  add(record: TaskRecord, address: Address, state: RoundState): void {
    const { spare, tally } = this;
    this.cost += record.cost;
    if (spare) tally.addReplays(record, (intervention) => runTask(spare, state, address, intervention));
    tally.add(record);
  }

  endRound(round: number): void {
    const { sums } = this.tally;
    this.tally.flush();
    this.block.set(sums, round * sums.length);
    sums.fill(0);
  }
}
