import type { Registry } from "../kernel/registry.js";
import { compile, type Plan } from "../model/plan.js";
import { Task } from "../model/task.js";
import type { Scenario } from "../scenario/schema.js";

const KEPT = 32;

interface Compiled {
  readonly plan: Plan;
  task?: Task;
}

/** Compiles scenarios under one registry, and keeps the latest few, since jobs come in runs of one cell. */
export class Plans {
  private readonly recent = new Map<string, Compiled>();

  constructor(readonly registry: Registry) {}

  plan(scenario: Scenario): Plan {
    return this.compiled(scenario).plan;
  }

  /** Equal scenarios get the same buffers. */
  task(scenario: Scenario): Task {
    const compiled = this.compiled(scenario);
    compiled.task ??= new Task(compiled.plan);
    return compiled.task;
  }

  private compiled(scenario: Scenario): Compiled {
    const id = JSON.stringify(scenario);
    const compiled = this.recent.get(id) ?? { plan: compile(scenario, this.registry) };
    this.recent.delete(id);
    this.recent.set(id, compiled);
    if (this.recent.size > KEPT) this.recent.delete(this.recent.keys().next().value as string);
    return compiled;
  }
}
