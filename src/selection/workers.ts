import { shrinkAccuracies } from "../calibration/shrinkage.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { wilson } from "../stats/interval.js";
import type { Answers, Tried } from "./design.js";

/** A crowd's worker is a design alone only with this many answers in the items searched. */
const FEWEST_ANSWERS = 40;

function recordsOf(items: readonly RecordedItem[], agents: number): { asked: Int32Array; right: Int32Array } {
  const [asked, right] = [new Int32Array(agents), new Int32Array(agents)];
  for (const { agents: met, turns, truth } of items) {
    for (const [k, agent] of met.entries()) {
      asked[agent]++;
      right[agent] += Number(turns[0][k] === truth);
    }
  }
  return { asked, right };
}

/** Per worker of a crowd: its share right, less its accuracy after shrinking toward the crowd's. */
export function workersLuck({ items, agents }: Answers): number[] {
  const { asked, right } = recordsOf(items, agents.length);
  const met = [...asked.keys()].filter((agent) => asked[agent] > 0);
  const shrunk = shrinkAccuracies(
    met.map((agent) => ({ asked: asked[agent], answered: asked[agent], right: right[agent] })),
    0,
  );
  const lucks = agents.map(() => 0);
  for (const [k, agent] of met.entries()) lucks[agent] = right[agent] / asked[agent] - shrunk[k].accuracy;
  return lucks;
}

/** Each is scored by the lower end of its interval, so that a short lucky record does not lead. */
export function workers(items: readonly RecordedItem[], { agents }: Answers): Tried[] {
  const { asked, right } = recordsOf(items, agents.length);
  const fewest = Math.min(FEWEST_ANSWERS, Math.max(...asked));
  return agents.flatMap(({ price }, agent): Tried[] => {
    if (asked[agent] < fewest) return [];
    const score = wilson(right[agent] / asked[agent], asked[agent]).lower;
    return [{ design: { protocol: "single", members: [agent] }, cost: price, score }];
  });
}
