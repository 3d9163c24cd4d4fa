import type { OutcomeExtension } from "../inference/power/outcomes.js";
import { addStudy, emptyTally, type Tally } from "../inference/power/tally.js";
import type { StudyDesign, Test } from "../inference/tests/test.js";
import { type Address, rootsOf } from "../model/address.js";
import { type Plan, taskEffort } from "../model/plan.js";
import { openingState } from "../model/round-state.js";
import { runTask } from "../model/run-task.js";
import { AS_RUN } from "../records/intervention.js";
import type { Scenario } from "../scenario/schema.js";
import type { Plans } from "./plans.js";

export interface StudyArm {
  readonly scenario: Scenario;
  /** Arms that give a key the same name share its draws. */
  readonly keys: { readonly item?: string; readonly response?: string };
}

/** An experiment and its planned analysis, as plain data. */
export interface Experiment {
  readonly arms: readonly StudyArm[];
  readonly outcome: string;
  readonly test: string;
  readonly testParams: Record<string, unknown>;
  readonly design: StudyDesign;
  readonly alpha: number;
}

export interface StudiesJob {
  readonly experiment: Experiment;
  /** A simulated study is one replicate of every arm. */
  readonly first: number;
  readonly end: number;
  readonly sizes: readonly number[];
}

/** `taskEffort`, with the drawing of a task's own opening state. */
export function studyTaskEffort(plan: Plan): number {
  return taskEffort(plan) + (plan.variesByReplicate ? 40 * (plan.agents.count + plan.network.edges) : 0);
}

export function simulateStudies({ experiment, first, end, sizes }: StudiesJob, plans: Plans): Tally {
  const { registry } = plans;
  const startAnalysis = registry.get<Test>("test", experiment.test).compile(experiment.testParams, experiment.design);
  const plan = { arms: experiment.arms.length, alpha: experiment.alpha, startAnalysis };
  const arms = experiment.arms.map(({ scenario, keys }) => {
    const task = plans.task(scenario);
    const outcome = registry.get<OutcomeExtension>("outcome", experiment.outcome).compile({}, task.plan.layout);
    const address: Address = { roots: rootsOf(scenario.seed, keys), replicate: 0, round: 0, task: 0 };
    return { task, outcome, address };
  });

  const tally = emptyTally(sizes);
  for (let study = first; study < end; study++) {
    const states = arms.map(({ task, address }) => openingState(task.plan, address.roots, study));
    addStudy(tally, plan, (index, row) => {
      for (let arm = 0; arm < arms.length; arm++) {
        const { task, outcome, address } = arms[arm];
        address.replicate = study;
        address.task = index;
        // The tests take tasks as independent, so what a replicate draws once is drawn for each.
        if (task.plan.variesByReplicate) states[arm] = openingState(task.plan, address.roots, study, index);
        row[arm] = outcome.value(runTask(task, states[arm], address, AS_RUN));
        if (!Number.isFinite(row[arm])) {
          throw new Error(`${experiment.outcome} is ${row[arm]} on a simulated task, so its mean cannot be tested`);
        }
      }
    });
  }
  return tally;
}
