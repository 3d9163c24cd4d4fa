import { type ChoiceWeights, choiceAppeal } from "../engine/updates/choice.js";
import { remembered } from "../kernel/remembered.js";
import { NO_ANSWER } from "../records/task-record.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { maximise } from "../stats/newton.js";
import { oddsOf } from "../stats/softmax.js";
import { Symmetric } from "../stats/symmetric.js";
import { addTo, dot, maxAbs } from "../stats/vectors.js";

const CHOICE_KEYS = ["stay", "share", "present", "truth"] as const;

/** The standard deviation of a normal prior on each weight. It keeps them finite where some change never happens. */
const PRIOR_SD = 8;

export function weightsFrom(vector: ArrayLike<number>): Required<ChoiceWeights> {
  return { stay: vector[0], share: vector[1], present: vector[2], truth: vector[3] };
}

/** The rule is linear in its weights, so each one's regressor is the rule's own appeal with that weight alone at 1. */
const UNIT_RULES = CHOICE_KEYS.map((_, k) => weightsFrom(CHOICE_KEYS.map((_, other) => Number(other === k))));

/** The occasions on which agents faced the same options and made the same choice. */
interface Occasion {
  count: number;
  /** Each kind of option, and how many there are of it. The first is the one that was chosen. */
  readonly options: readonly { readonly regressors: number[]; readonly count: number }[];
}

function occasionsOf(items: readonly RecordedItem[], options: number): Occasion[] {
  const occasions = new Map<string, Occasion>();
  for (const { turns, truth } of items) {
    for (const [turn, now] of turns.slice(1).entries()) {
      const before = turns[turn];
      for (const [k, held] of before.entries()) {
        const heard = before.filter((stance, other) => other !== k && stance !== NO_ANSWER);
        if (held === NO_ANSWER || now[k] === NO_ANSWER || heard.length === 0) continue;
        const regressorsOf = (option: number): number[] => {
          const share = heard.filter((stance) => stance === option).length / heard.length;
          const [holds, isTrue] = [Number(option === held), Number(option === truth)];
          return UNIT_RULES.map((rule) => choiceAppeal(rule, holds, share) + rule.truth * isTrue);
        };
        const named = [...new Set([now[k], held, truth, ...heard])];
        const kinds = named.map((option) => ({ regressors: regressorsOf(option), count: 1 }));
        const rest = { regressors: regressorsOf(options), count: options - named.length };
        remembered(occasions, JSON.stringify(kinds), () => ({ count: 0, options: [...kinds, rest] })).count++;
      }
    }
  }
  return [...occasions.values()];
}

interface ChoiceLikelihood {
  /** In the order of `CHOICE_KEYS`. */
  readonly weights: Float64Array;
  /** Their covariance, row by row. */
  readonly covariance: Float64Array[];
}

/** A conditional logit of each later answer on the answers before it. Undefined if nobody ever heard another. */
export function likeliestChoice(items: readonly RecordedItem[], options: number): ChoiceLikelihood | undefined {
  const occasions = occasionsOf(items, options);
  if (occasions.length === 0) return undefined;
  const { length } = CHOICE_KEYS;
  const weights = new Float64Array(length);
  let gradient = new Float64Array(length);
  let information: Float64Array[] = [];
  const factored = (): Symmetric => {
    const matrix = Symmetric.dense(length, (row, column) => information[row][column]);
    matrix.factor();
    return matrix;
  };
  const value = (point: Float64Array): number => {
    gradient = point.map((weight) => -weight / PRIOR_SD ** 2);
    information = CHOICE_KEYS.map((_, row) => new Float64Array(length).fill(PRIOR_SD ** -2, row, row + 1));
    let total = dot(gradient, point) / 2;
    for (const { count, options: kinds } of occasions) {
      const logOdds = kinds.map((kind) => Math.log(kind.count) + dot(kind.regressors, point));
      const { top, odds, sum } = oddsOf(logOdds);
      const mean = new Float64Array(length);
      for (const [k, { regressors }] of kinds.entries()) addTo(mean, odds[k] / sum, regressors);
      total += count * (logOdds[0] - top - Math.log(sum));
      addTo(gradient, count, kinds[0].regressors);
      addTo(gradient, -count, mean);
      for (const [k, { regressors }] of kinds.entries()) {
        const centred = regressors.map((own, at) => own - mean[at]);
        for (const [row, own] of centred.entries()) addTo(information[row], (count * odds[k] * own) / sum, centred);
      }
    }
    return total;
  };
  const step = (): { step: Float64Array; move: number; converged: boolean } => {
    const move = factored().solve(gradient.slice());
    return { step: move, move: maxAbs(move), converged: dot(move, gradient) < 1e-8 };
  };
  if (!maximise({ value, step }, weights)) throw new Error("the conditional logit did not converge");
  return { weights, covariance: factored().inverse() };
}
