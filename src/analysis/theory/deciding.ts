import { groupBy } from "../../kernel/groups.js";
import { average, deviationsOf } from "../../stats/sums.js";
import { dot } from "../../stats/vectors.js";

/** A parameter's value in each sampled world. Numbers are ordered, and names are not. */
interface Parameter {
  readonly name: string;
  readonly values: readonly (number | string)[];
}

/** A parameter's values in two parts, of which the first has the higher scores. */
export interface Split {
  readonly parameter: Parameter;
  /** The worlds in each part, by position. */
  readonly parts: readonly [higher: number[], lower: number[]];
  /** The share of the scores' variance that it accounts for, beyond the splits before it. */
  readonly explained: number;
  readonly p: number;
}

const SHUFFLES = 399;
const LEVEL = 0.05;
const MOST_SPLITS = 3;

interface Candidate {
  readonly parameter: Parameter;
  /** The worlds that share each value, in the order of the values if they have one. */
  readonly groups: readonly number[][];
  readonly ordered: boolean;
}

function candidateOf(parameter: Parameter): Candidate {
  const { values } = parameter;
  const ordered = values.every((value) => typeof value === "number");
  const groups = groupBy([...values.keys()], (world) => `${values[world]}`);
  if (ordered) groups.sort(([a], [b]) => Number(values[a]) - Number(values[b]));
  return { parameter, groups, ordered };
}

/** The cut that removes most of the sum of squares of scores that have a mean of 0. */
function bestCut({ groups, ordered }: Candidate, scores: readonly number[]): { gain: number; first(): number[] } {
  const totals = groups.map((worlds) => ({ worlds, sum: worlds.reduce((sum, world) => sum + scores[world], 0) }));
  // The best way to part unordered levels is a cut in the order of their means.
  if (!ordered) totals.sort((a, b) => a.sum / a.worlds.length - b.sum / b.worlds.length);
  let [gain, cut, count, sum] = [0, 0, 0, 0];
  for (let k = 0; k < totals.length - 1; k++) {
    count += totals[k].worlds.length;
    sum += totals[k].sum;
    const own = (sum * sum * scores.length) / (count * (scores.length - count));
    if (own > gain) [gain, cut] = [own, k + 1];
  }
  return { gain, first: () => totals.slice(0, cut).flatMap(({ worlds }) => worlds) };
}

/** How often shuffled scores let any candidate gain as much. Taking the best of all allows for the search. */
function chanceOf(gain: number, candidates: Candidate[], scores: readonly number[], uniform: () => number): number {
  const shuffled = [...scores];
  let reached = 1;
  for (let shuffle = 0; shuffle < SHUFFLES; shuffle++) {
    for (let k = shuffled.length - 1; k > 0; k--) {
      const other = Math.floor(uniform() * (k + 1));
      [shuffled[k], shuffled[other]] = [shuffled[other], shuffled[k]];
    }
    if (candidates.some((candidate) => bestCut(candidate, shuffled).gain >= gain * (1 - 1e-9))) reached++;
  }
  return reached / (SHUFFLES + 1);
}

/**
 * The parameters that decide the worlds' scores, strongest first. Each is the best single cut of what the earlier ones
 * leave unexplained, and the search ends at the first that shuffled scores would match one time in twenty.
 */
export function decidingSplits(
  parameters: readonly Parameter[],
  scores: readonly number[],
  uniform: () => number,
): Split[] {
  const left = deviationsOf(scores);
  const total = dot(left, left);
  const candidates = parameters.map(candidateOf);
  const splits: Split[] = [];
  while (candidates.length > 0 && splits.length < MOST_SPLITS) {
    const cuts = candidates.map((candidate) => bestCut(candidate, left));
    const best = cuts.reduce((most, { gain }, k) => (gain > cuts[most].gain ? k : most), 0);
    const { gain, first } = cuts[best];
    const p = gain > 1e-9 ? chanceOf(gain, candidates, left, uniform) : 1;
    if (p > LEVEL) break;
    const inFirst = new Set(first());
    const parts = [[...inFirst], [...scores.keys()].filter((world) => !inFirst.has(world))];
    const means = parts.map((part) => average(part.map((world) => left[world])));
    for (const [k, part] of parts.entries()) for (const world of part) left[world] -= means[k];
    const [{ parameter }] = candidates.splice(best, 1);
    const [higher, lower] = means[0] > means[1] ? parts : parts.toReversed();
    splits.push({ parameter, parts: [higher, lower], explained: gain / total, p });
  }
  return splits;
}
