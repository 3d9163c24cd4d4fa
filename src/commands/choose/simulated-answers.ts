import { rootsOf } from "../../engine/address.js";
import { taskEffort } from "../../engine/plan.js";
import type { Plans } from "../../experiment/plans.js";
import { playReplicate } from "../../experiment/replicate.js";
import { InputError } from "../../kernel/input-error.js";
import { spread } from "../../kernel/spread.js";
import { NO_ANSWER, type TaskRecord } from "../../records/task-record.js";
import type { Scenario, ScenarioInput } from "../../scenario/schema.js";
import type { RecordedItem } from "../../scenario/stored-pilot.js";
import { type Answers, type Candidate, isWithin } from "../../selection/design.js";
import { clamp } from "../../stats/clamp.js";
import { sumOf } from "../../stats/sums.js";
import { discussing, voting } from "./worlds.js";

/** The replicates on which designs are judged, and those that the search sees. */
const [FRESH, SEARCHED] = [500, 100];
/** Tasks in a replicate: as many as this effort buys, within bounds. */
const EFFORT = 1e5;
const [FEWEST_TASKS, MOST_TASKS] = [10, 200];
/** A discussion is tried at this many lengths, up to the scenario's own. */
const LENGTHS = 4;

interface Tools {
  resolved(input: ScenarioInput): Promise<Scenario>;
  readonly plans: Plans;
  step(share: number): Promise<void>;
}

/** Plays a scenario in the engine, once with everyone voting at once and once for each length of its discussion. */
export async function simulatedAnswers(
  world: ScenarioInput,
  agents: readonly Candidate[],
  { resolved, plans, step }: Tools,
): Promise<Answers> {
  const plain = await resolved(voting(world));
  const longest = plain.panel ? 0 : (world.discussion?.turns ?? 0);
  const lengths = [
    0,
    ...spread(
      Array.from({ length: longest }, (_, turn) => turn + 1),
      LENGTHS,
    ),
  ];
  const scenarios = [
    plain,
    ...(await Promise.all(lengths.slice(1).map((turns) => resolved(discussing(world, turns))))),
  ];
  // The search's own work grows with the square of the panel.
  const effort = Math.max(agents.length ** 2 / 4, ...scenarios.map((own) => taskEffort(plans.plan(own))));
  const count = Math.round(clamp(EFFORT / effort, FEWEST_TASKS, MOST_TASKS));
  const everyone = [...agents.keys()];
  const items: (RecordedItem & { turns: number[][] })[] = [];
  const discussions = new Map<number, number>();

  let costsMore = false;

  function addFirst({ asked, finalStances, truth, domain, cost }: TaskRecord, unit: number): void {
    const met = plain.panel ? everyone.filter((agent) => asked[agent]) : everyone;
    const price = sumOf(met.map((agent) => agents[agent].price));
    costsMore ||= !isWithin(cost, price);
    items.push({ unit, domain, truth, agents: met, turns: [met.map((agent) => finalStances[agent])] });
  }

  for (const [k, turns] of lengths.entries()) {
    const task = plans.task({ ...scenarios[k], tasks: { ...scenarios[k].tasks, count } });
    const { reporters } = task.plan.network;
    let [played, spent] = [0, 0];
    const addLater = ({ finalStances, cost }: TaskRecord): void => {
      const said = everyone.map(() => NO_ANSWER);
      for (const agent of reporters) said[agent] = finalStances[agent];
      items[played++].turns[turns] = said;
      spent += cost;
    };
    for (let replicate = 0; replicate < FRESH + SEARCHED; replicate++) {
      playReplicate(
        task,
        rootsOf(plain.seed),
        replicate,
        { rounds: 1, firstTask: 0, endTask: count },
        {
          add: (record) => (turns === 0 ? addFirst(record, replicate) : addLater(record)),
        },
      );
      if (costsMore)
        throw new InputError(
          "choose prices a vote by its answers, and a task of this scenario pays for more, such as tools",
        );
      if (replicate % 50 === 0) await step((k + replicate / (FRESH + SEARCHED)) / lengths.length);
    }
    if (turns > 0) discussions.set(turns, spent / played);
  }
  const [fresh, searched] = [items.slice(0, FRESH * count), items.slice(FRESH * count)];
  return {
    agents,
    options: plain.tasks.options,
    items: searched,
    fresh,
    isCrowd: plain.panel !== undefined,
    discussions,
  };
}
