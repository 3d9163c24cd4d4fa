import type { Address, Roots } from "../engine/address.js";
import type { Plan } from "../engine/plan.js";
import type { RoundState } from "../engine/round-state.js";
import { openingState, runTask } from "../engine/run-task.js";
import { Task } from "../engine/task.js";
import { AS_RUN } from "../records/intervention.js";
import { NO_ANSWER, type TaskRecord } from "../records/task-record.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { clamp } from "../stats/clamp.js";
import { type Excerpt, largestOf } from "./excerpt.js";

/** The purpose of the draws that thin an item's panel. No draw of the engine has this number. */
const THINNING = 250;

function isTied(probabilities: Float64Array): boolean {
  const top = Math.max(...probabilities);
  return probabilities.indexOf(top) !== probabilities.lastIndexOf(top);
}

/** Plays a log's items in the engine, with the recorded answers in place of the agents' own. The protocol then decides as usual. */
export class LogPlayer {
  readonly task: Task;
  readonly address: Address;
  readonly state: RoundState;
  /** Whether the item last played could come out otherwise when played again. */
  varies = false;
  private item!: RecordedItem;
  /** Per member: its place among those who were asked the item, or −1. */
  private readonly places: Int32Array;

  /** A `scrambled` player turns the agents' signals upside down, which changes nothing if only answers are read. */
  constructor(
    plan: Plan,
    private readonly excerpt: Excerpt,
    roots: Roots,
    scrambled = false,
  ) {
    this.task = new Task(plan);
    this.address = { roots, replicate: 0, round: 0, task: 0 };
    this.state = openingState(plan, roots, 0);
    this.places = new Int32Array(excerpt.members.length);
    const { phases, record, likelihoods, discussion } = this.task;
    // These go first, so that the protocol's own mechanisms file the recorded answers.
    phases.drawn.unshift(() => {
      record.truth = this.item.truth;
      record.domain = this.item.domain;
      if (excerpt.asked === "logged") this.seat();
      for (let at = 0; scrambled && at < likelihoods.length; at++) likelihoods[at] *= -1;
    });
    phases.formed.unshift(() => this.impose(record.firstStances, 0));
    // The engine's agents have heard nothing by its turn 1, so its turn t shows the log after t − 1 exchanges.
    phases.revised.unshift(() => this.impose(record.finalStances, discussion.turn - 1));
  }

  /** `index` and `repeat` fix the draws that break ties, so players that are given the same ones break them alike. */
  play(item: RecordedItem, index: number, repeat: number): TaskRecord {
    const { excerpt, address } = this;
    this.item = item;
    this.places.set(excerpt.members.map((member) => item.agents.indexOf(member)));
    this.varies = excerpt.asked === "drawn";
    address.task = index;
    address.replicate = repeat;
    const record = runTask(this.task, this.state, address, AS_RUN);
    this.varies ||= record.finalVotes.leaders > 1 || isTied(record.probabilities);
    return record;
  }

  /** Asks those whom the log asked, or a random few of them if the panel is smaller. Agents that the protocol reads stay. */
  private seat(): void {
    const { places } = this;
    const { record, response, plan } = this.task;
    const { reads = [] } = plan.protocol;
    const met = [...places.keys()].filter((agent) => places[agent] >= 0);
    const most = largestOf(this.excerpt.size ?? met.length);
    this.varies = met.length > most;
    const rank = (agent: number): number => (reads.includes(agent) ? 0 : response.uniform(THINNING, agent, 0));
    record.asked.fill(0);
    for (const agent of this.varies ? met.sort((a, b) => rank(a) - rank(b)).slice(0, most) : met)
      record.asked[agent] = 1;
  }

  private impose(stances: Int32Array, exchanges: number): void {
    const { turns } = this.item;
    const said = turns[Math.min(exchanges, turns.length - 1)];
    const { asked } = this.task.record;
    for (let agent = 0; agent < stances.length; agent++)
      stances[agent] = asked[agent] && this.places[agent] >= 0 ? said[this.places[agent]] : NO_ANSWER;
  }
}

/** How often an item is played if a tie or a drawn panel makes it vary. The chance left is small beside the log's own error. */
export function repeatsFor(items: number): number {
  return Math.round(clamp(200_000 / items, 16, 200));
}
