import { taskEffort } from "../../engine/plan.js";
import type { Plans } from "../../experiment/plans.js";
import { InputError } from "../../kernel/input-error.js";
import type { Scenario } from "../../scenario/schema.js";
import { countRows, countSums } from "../../session/sizes.js";

// A link can set any control, so a page takes on far less than the command does.

export const MOST_POINTS = 25;
/** They take 160 MB. */
const MOST_SUMS = 2e7;
const MOST_ROWS = 2e5;
/** The buffers of one such task take about 40 MB, on each thread. */
const MOST_TASK_EFFORT = 5e6;
/** Where tasks depend on earlier ones, a mechanism may keep something of each until its replicate ends. */
const MOST_HISTORY_EFFORT = 5e7;
/** A mechanism may keep a long list for each. */
const MOST_DOMAINS = 100;
/** Some minutes of one core. */
const MOST_EFFORT = 1e11;

export function checkFitsPage(scenario: Scenario, plans: Plans): void {
  const { tasks, rounds, replicates } = scenario;
  const plan = plans.plan(scenario);
  const effort = taskEffort(plan);
  const refuse = (cause: string, fewer: string): never => {
    throw new InputError(`This is ${cause} for a page. Ask for fewer ${fewer}, or use the command`);
  };
  if (effort > MOST_TASK_EFFORT) refuse("too large a task", "agents, readings or turns");
  if (effort * tasks.count * rounds * replicates > MOST_EFFORT) refuse("too much work", "replicates, rounds or tasks");
  if ((rounds > 1 || plan.sequential) && effort * tasks.count * rounds > MOST_HISTORY_EFFORT) {
    refuse("too long a replicate", "rounds or tasks");
  }
  if (plan.layout.domains.length > MOST_DOMAINS) refuse("too many domains", "of them");
  if (countSums(scenario, plans) > MOST_SUMS || countRows(scenario, plans) > MOST_ROWS) {
    refuse("too many results", "agents, rounds or measures");
  }
}
