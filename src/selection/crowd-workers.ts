import { shrinkAccuracies } from "../calibration/shrinkage.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { wilson } from "../stats/interval.js";
import { type Answers, firstAnswerCounts, type Tried } from "./design.js";

/** A crowd's worker is a design alone only with this many answers in the items searched. */
const FEWEST_ANSWERS = 40;

/** Per worker of a crowd: its share right, less its accuracy after shrinking toward the crowd's. */
export function workersLuck({ items, agents }: Answers): number[] {
  const counts = firstAnswerCounts(items, agents.length);
  const met = [...counts.keys()].filter((agent) => counts[agent].asked > 0);
  // A blank counts as a wrong answer, as it does when the worker is played.
  const shrunk = shrinkAccuracies(
    met.map((agent) => ({ ...counts[agent], answered: counts[agent].asked })),
    0,
  );
  const lucks = agents.map(() => 0);
  for (const [k, agent] of met.entries()) lucks[agent] = counts[agent].right / counts[agent].asked - shrunk[k].accuracy;
  return lucks;
}

/** Each is scored by the lower end of its interval, so that a short lucky record does not lead. */
export function workers(items: readonly RecordedItem[], { agents }: Answers): Tried[] {
  const counts = firstAnswerCounts(items, agents.length);
  const fewest = Math.min(FEWEST_ANSWERS, Math.max(...counts.map(({ asked }) => asked)));
  return agents.flatMap(({ price }, agent): Tried[] => {
    const { asked, right } = counts[agent];
    if (asked < fewest) return [];
    const score = wilson(right / asked, asked).lower;
    return [{ design: { protocol: "single", members: [agent] }, cost: price, score }];
  });
}
