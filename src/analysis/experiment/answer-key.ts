import { groupsOf } from "../../kernel/groups.js";
import { average, sumOf } from "../../stats/sums.js";
import { chiSquareCdf } from "../../stats/tails.js";
import type { Trial } from "./system-log.js";

/** A key that is even is taken for a lopsided one this seldom, since a study has many runs. */
const LEVEL = 1e-6;
/** A key with one truth throughout still leaves a guess some chance of being wrong. */
const MOST = 0.99;

/**
 * How often the options that are named would be the truth of some other task, if the key clearly favours some options and
 * that is more than one in `options`. Always naming the commonest truth is then no better than a guess.
 */
export function guessIn(trials: readonly Trial[], options: number): number | undefined {
  const truthOf = ({ trials: rows }: Trial): unknown => rows?.[0]?.cells.truth;
  const known = trials.filter((trial) => truthOf(trial) !== undefined);
  const byTruth = groupsOf(known, truthOf);
  const chiSquare =
    (sumOf([...byTruth.values()].map(({ length }) => length ** 2)) * options) / known.length - known.length;
  if (!(known.length > 1 && 1 - chiSquareCdf(Math.max(0, chiSquare), options - 1) < LEVEL)) return undefined;
  const chances = known.flatMap((trial) => {
    const claimed = (trial.claims ?? []).map(({ cells }) => cells.option).filter((option) => option !== undefined);
    const named = claimed.length > 0 ? claimed : (trial.answers ?? []).map(({ cells }) => cells.first);
    return named.map(
      (option) => ((byTruth.get(option)?.length ?? 0) - Number(option === truthOf(trial))) / (known.length - 1),
    );
  });
  return average(chances) > 1 / options ? Math.min(MOST, average(chances)) : undefined;
}
