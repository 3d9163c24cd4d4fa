import { compile } from "../engine/compile.js";
import { NO_ANSWER } from "../records/task-record.js";
import { Votes } from "../records/votes.js";
import type { Tree } from "../scenario/override.js";
import { resolver } from "../scenario/resolve.js";
import type { ScenarioInput } from "../scenario/schema.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { builtIns, planPlayer } from "./simulate.js";

/** What is counted at each turn of a debate. The last two count changes since the turn before. */
export const TURN_METRICS = [
  "turnVoteAccuracy",
  "turnMemberAccuracy",
  "unanimity",
  "nobodyRight",
  "rightToWrong",
  "wrongToRight",
] as const;
export type TurnMetric = (typeof TURN_METRICS)[number];

/** How a panel stands at first and after each exchange, in a log or in the engine. Only answers given are counted. */
export class Course {
  tasks = 0;
  private readonly votes: Votes;
  /** Per turn and metric: how often it happened, and how often it could have. */
  private readonly counts: Record<TurnMetric, [number, number]>[] = [];

  constructor(options: number) {
    this.votes = new Votes(options);
  }

  add(turns: readonly Int32Array[], truth: number): void {
    const { votes } = this;
    this.tasks++;
    turns.forEach((stances, turn) => {
      this.counts[turn] ??= Object.fromEntries(TURN_METRICS.map((metric) => [metric, [0, 0]])) as Course["counts"][0];
      const count = (metric: TurnMetric, times: number, occasions = 1): void => {
        this.counts[turn][metric][0] += times;
        this.counts[turn][metric][1] += occasions;
      };
      votes.count(stances);
      const given = stances.length - votes.of(NO_ANSWER);
      count("turnVoteAccuracy", votes.credit(truth));
      count("turnMemberAccuracy", votes.of(truth), given);
      count("unanimity", Number(given > 0 && votes.most === given));
      count("nobodyRight", Number(votes.of(truth) === 0));
      for (let k = 0; turn > 0 && k < stances.length; k++) {
        const [before, now] = [turns[turn - 1][k], stances[k]];
        if (before === NO_ANSWER || now === NO_ANSWER) continue;
        count(before === truth ? "rightToWrong" : "wrongToRight", Number((before === truth) !== (now === truth)));
      }
    });
  }

  /** NaN if it had no occasion. The turn −1 is the last. */
  share(metric: TurnMetric, turn: number): number {
    const [times, occasions] = this.counts.at(turn)?.[metric] ?? [0, 0];
    return times / occasions;
  }
}

export function loggedCourse(items: readonly RecordedItem[], options: number): Course {
  const course = new Course(options);
  for (const { turns, truth } of items)
    course.add(
      turns.map((stances) => Int32Array.from(stances)),
      truth,
    );
  return course;
}

/** Plays a fitted scenario from its own first answers. Every call draws the same random numbers. */
export function simulatedCourse(scenario: ScenarioInput, tasks: number): Course {
  const { registry } = builtIns();
  const plan = compile(resolver(registry)({ ...scenario, power: undefined } as Tree), registry);
  const play = planPlayer(plan, "course");
  const course = new Course(plan.options);
  for (let task = 0; task < tasks; task++) {
    // The engine's agents have heard nothing by its turn 1, so the stances of that turn are their first.
    const { turnStances, finalStances, truth } = play(task);
    course.add([...turnStances, finalStances], truth);
  }
  return course;
}
