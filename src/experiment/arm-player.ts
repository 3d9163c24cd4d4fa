import { countHolding, type OutcomeExtension } from "../analysis/inference/power/outcomes.js";
import { type Address, type Roots, rootsOf } from "../engine/address.js";
import type { Plan } from "../engine/plan.js";
import type { RoundState } from "../engine/round-state.js";
import { openingState, runTask } from "../engine/run-task.js";
import type { Task } from "../engine/task.js";
import { Key } from "../kernel/key.js";
import type { Registry } from "../kernel/registry.js";
import { AS_RUN } from "../records/intervention.js";
import type { TaskRecord } from "../records/task-record.js";
import type { Scenario } from "../scenario/schema.js";
import { armError } from "./arm-failure.js";
import { type FoundQuantity, findQuantity, type OutcomeChoice } from "./outcome-choice.js";
import type { Plans } from "./plans.js";
import { Recorder } from "./recorder.js";
import { statedAccuracy } from "./shortcuts.js";

export interface StudyArm {
  readonly name: string;
  /** Its `measures` are the groups that the outcomes read. */
  readonly scenario: Scenario;
  /** Arms that give a key the same name share its draws. */
  readonly keys: { readonly item: string; readonly response: string };
  /** In an exchanged null world: the scenario that it plays in place of its own, on rows chosen by a fair coin. */
  readonly exchangedFor?: Scenario;
}

export function studyRootsOf({ item, response }: Roots, study: number): Roots {
  // No task has round −2, so these keys cannot collide with a task's.
  return { item: new Key().derive(item, study, -2, 0), response: new Key().derive(response, study, -2, 0) };
}

/** The state in which a study whose rows are tasks plays one. `opening` is the study's own. */
export function rowState(plan: Plan, opening: RoundState, address: Address): RoundState {
  if (!plan.variesByReplicate) return opening;
  // The tests take tasks as independent, so what a replicate draws once is drawn for each.
  // But a real study has one library of twins, whether or not its analysis allows for that.
  return { ...openingState(plan, address.roots, address.replicate, address.task), library: opening.library };
}

/** Per outcome: its value on the task or the replicate that the recorder was last given. */
export function outcomeReaders(
  choices: readonly OutcomeChoice[],
  { task, tally, block }: Recorder,
  registry: Registry,
  byTask = true,
): (() => number)[] {
  const { plan, record } = task;
  return choices.map((choice) => {
    if ("name" in choice) {
      const outcome = registry.get<OutcomeExtension>("outcome", choice.name).compile({}, plan.layout);
      return () => outcome.value(record);
    }
    const group = tally.groups.indexOf(choice.group);
    const { quantity, history } = findQuantity(tally.measures[group], choice) as FoundQuantity;
    const sums = tally.sumsOf(group, block, byTask ? 0 : (choice.round ?? plan.scenario.rounds - 1));
    return () => quantity.value(history ? tally.historyOf(group, block) : sums);
  });
}

/** Plays one arm of simulated studies, a row at a time. A row is a task or a whole replicate. */
export class ArmPlayer {
  /** Per outcome: its value on the row last played. */
  readonly outcomes: (() => number)[];
  readonly record: TaskRecord;

  private readonly task: Task;
  private readonly recorder: Recorder;
  private readonly address: Address;
  private state!: RoundState;
  private studyRoots!: Roots;
  /** Arms that meet the same tasks toss the same coin, so they change places together. */
  private readonly exchange?: { readonly player: ArmPlayer; readonly root: Key; readonly coin: Key };
  private exchanged = false;
  private luck = 0;
  private readonly stated: number | undefined;

  constructor(
    private readonly arm: StudyArm,
    choices: readonly OutcomeChoice[],
    private readonly byTask: boolean,
    plans: Plans,
  ) {
    const { scenario, keys } = arm;
    const { registry } = plans;
    this.task = plans.task(scenario);
    this.recorder = new Recorder(this.task, registry);
    this.record = this.task.record;
    this.address = { roots: rootsOf(scenario.seed, keys), replicate: 0, round: 0, task: 0 };
    this.outcomes = outcomeReaders(choices, this.recorder, registry, byTask);
    this.stated = byTask ? statedAccuracy(this.task.plan) : undefined;
    if (!arm.exchangedFor) return;
    const player = new ArmPlayer({ name: arm.name, scenario: arm.exchangedFor, keys }, choices, byTask, plans);
    this.exchange = { player, root: Key.fromSeed(scenario.seed, `exchange ${keys.item}`), coin: new Key() };
    this.outcomes = this.outcomes.map((own, k) => () => (this.exchanged ? player.outcomes[k]() : own()));
  }

  /** The cost of the row that was played last. */
  get cost(): number {
    return this.recorder.cost;
  }

  /** A number with a mean of 0 that tells of the last row's luck: how much more often the agents were right than is expected. */
  get control(): number {
    return this.exchanged ? (this.exchange?.player.control ?? 0) : this.luck;
  }

  get judgingCost(): number {
    return this.recorder.judgingCost;
  }

  /**
   * From now on, `spent` holds what each agent's first answers cost in the row last played. An agent goes by its group's
   * name and its number in that group, so that it is the same agent in an arm with more or fewer of them.
   */
  itemise(): { agents: string[]; spent: Float64Array } {
    const { scenario, layout } = this.task.plan;
    const groups = scenario.agents.map(({ name }) => name);
    const agents = layout.agents.map((name) => (groups.includes(name) ? `${name}-1` : name));
    this.recorder.spent ??= new Float64Array(agents.length);
    return { agents, spent: this.recorder.spent };
  }

  open(study: number): void {
    const { roots } = this.address;
    this.exchange?.player.open(study);
    this.address.replicate = study;
    if (this.byTask) this.state = openingState(this.task.plan, roots, study);
    else this.studyRoots = studyRootsOf(roots, study);
  }

  play(row: number): void {
    if (this.exchange) {
      const { player, root, coin } = this.exchange;
      this.exchanged = coin.derive(root, this.address.replicate, 0, row).uniform(0, 0, 0) < 0.5;
      if (this.exchanged) {
        player.play(row);
        return;
      }
    }
    try {
      this.playRow(row);
    } catch (error) {
      const { scenario, keys } = this.arm;
      const { replicate } = this.address;
      if (!this.byTask) throw armError(error, scenario, { ...keys, study: replicate });
      throw armError(error, scenario, { ...keys, byTask: true }, { replicate, round: 0, task: row });
    }
  }

  private playRow(row: number): void {
    const { task, address, recorder } = this;
    recorder.cost = recorder.judgingCost = 0;
    recorder.spent?.fill(0);
    if (!this.byTask) {
      recorder.play(this.studyRoots, row);
      return;
    }
    address.task = row;
    const state = rowState(task.plan, this.state, address);
    recorder.add(runTask(task, state, address, AS_RUN), address, state);
    if (recorder.block.length > 0) recorder.endRound(0);
    if (this.stated === undefined) return;
    const { firstStances, truth } = task.record;
    this.luck = countHolding(firstStances, truth) / firstStances.length - this.stated;
  }
}
