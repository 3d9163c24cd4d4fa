import { normalQuantile } from "../../stats/normal.js";
import { RunningMean } from "../../stats/running-mean.js";
import { jackknifeError } from "../inference/monte-carlo.js";
import type { Effect } from "./condition.js";
import { barring, isShownAbove, UNKNOWN } from "./effects.js";
import { fitRidge } from "./ridge.js";

/** What is known of one system. An undefined predictor counts as average; an undefined outcome drops the system. */
export interface Profile {
  readonly rivals: readonly number[];
  readonly theory: readonly number[];
  /** On one scale, since their squared errors are added. */
  readonly outcomes: readonly number[];
  /** Systems of one fold are held out together. By default the systems are cut into five runs. */
  readonly fold?: string;
}

const FOLDS = 5;
/** The jackknife's groups. Kinds are assigned to systems in rotation, and a prime number of groups does not line up with that. */
const GROUPS = 17;
const FEWEST_SYSTEMS = 8;
/** Stricter than the usual α, since the better of two models is tested, and many predictors flatter it. */
const LEVEL = 0.01;

interface NestedModels {
  /** The terms of the linear, the additive and the whole model. */
  readonly sizes: readonly number[];
  /** By outcome, then by system: the terms, and last the outcome. */
  readonly rows: readonly (readonly Float64Array[])[];
}

/**
 * The share of the outcomes' variance between systems that the theory's measures predict, on held-out systems, beyond
 * what the rivals' do. With `only`, just that fold is predicted.
 *
 * Held-out losses share their training data, so their spread gives no standard error. The whole comparison is jackknifed, refits
 * and all.
 *
 * Among like systems the outcomes differ by noise alone, and nothing can gain. So the gain can be found absent only if the
 * systems are `known` to differ, or either model is shown to predict their outcomes better than their mean does.
 */
export function heldOutGain(profiles: readonly Profile[], only?: string, known = false): Effect {
  const systems = profiles.filter(({ outcomes }) => outcomes.every(Number.isFinite));
  const folds = systems.map(({ fold }, k) => fold ?? String(Math.floor((k * FOLDS) / systems.length)));
  const tested = [...systems.keys()].filter((k) => only === undefined || folds[k] === only);
  const measured = tested.filter((k) => systems[k].theory.some(Number.isFinite));
  if (measured.length < FEWEST_SYSTEMS) return UNKNOWN;
  const heldOut = [...new Set(tested.map((k) => folds[k]))];
  if (heldOut.some((fold) => folds.filter((own) => own !== fold).length < FEWEST_SYSTEMS / 2)) return UNKNOWN;

  const designs = designsOf(systems);
  /** The shares that the rivals, the full model and the mean leave unexplained. */
  const shares = (kept: readonly number[]): number[] => {
    const judged = kept.filter((k) => only === undefined || folds[k] === only);
    const spread = spreadOf(judged.map((k) => systems[k].outcomes));
    // Where nothing varies, neither side explains anything.
    if (spread === 0) return [1, 1, 1];
    const [mean, rivals, full] = designs.map((design) => heldOutLoss(design, kept, folds, heldOut) / spread);
    // A rival that extrapolates wildly must not count as a gain for the theory.
    return [Math.min(mean, rivals), full, mean];
  };
  const count = Math.min(GROUPS, tested.length);
  const all = [...systems.keys()];
  const whole = shares(all);
  const without = Array.from({ length: count }, (_, group) => shares(all.filter((k) => k % count !== group)));
  const effectOf = (statistic: (own: number[]) => number): Effect => ({
    estimate: statistic(whole),
    se: jackknifeError(Float64Array.from(without, statistic)),
    degrees: count - 1,
  });
  // A gain g has a variance near 4·g·full/n, so one that came out low by luck also seems precise. This is what Wilson's
  // interval adds for that.
  const allowance = (2 * normalQuantile(0.95) * whole[1]) / tested.length;
  const gain = effectOf(([rivals, full]) => rivals - full);
  const effect = { ...gain, se: gain.se + allowance };
  const predicted = effectOf(([rivals, full, mean]) => mean - Math.min(rivals, full));
  if (known || isShownAbove(predicted, 0, LEVEL)) return effect;
  return barring(effect, "absent", "the systems may be merely alike, as nothing is shown to predict their outcomes");
}

/** A fit of d coefficients to m systems has m/(m − d) times its large-sample squared error, so the loss is divided by that. */
function heldOutLoss(
  { rows, sizes }: NestedModels,
  kept: readonly number[],
  folds: readonly string[],
  heldOut: readonly string[],
): number {
  let loss = 0;
  for (const fold of heldOut) {
    const training = kept.filter((k) => folds[k] !== fold);
    for (const own of rows) {
      const { predict, degreesOfFreedom } = fitRidge(
        training.map((k) => own[k]),
        sizes,
      );
      const learnt = 1 - degreesOfFreedom / training.length;
      for (const k of kept) if (folds[k] === fold) loss += learnt * (own[k][own[k].length - 1] - predict(own[k])) ** 2;
    }
  }
  return loss;
}

/** The mean alone; the rivals, with their squares and products; and those with the theory's measures and their squares. */
function designsOf(systems: readonly Profile[]): NestedModels[] {
  const [rivals, theory] = (["rivals", "theory"] as const).map((side) =>
    columnsOf(systems.map((system) => system[side])).flatMap(standardised),
  );
  const times = (first: number[], second: number[]): number[] => first.map((value, k) => value * second[k]);
  const products = rivals.flatMap((first, k) => rivals.slice(k + 1).map((second) => times(first, second)));
  const design = (straight: number[][], crossed: number[][]): NestedModels => ({
    sizes: [straight.length, 2 * straight.length, 2 * straight.length + crossed.length],
    rows: columnsOf(systems.map(({ outcomes }) => outcomes)).map((outcome) =>
      columnsOf([...straight, ...straight.map((own) => times(own, own)), ...crossed, outcome]).map((row) =>
        Float64Array.from(row),
      ),
    ),
  });
  return [design([], []), design(rivals, products), design([...rivals, ...theory], products)];
}

function columnsOf(rows: readonly (readonly number[])[]): number[][] {
  return rows[0].map((_, column) => rows.map((row) => row[column]));
}

/** The mean and the sum of squares of the defined values. What is only rounding counts as none. */
function summary(values: readonly number[]): { mean: number; squares: number } {
  const { mean, squares } = new RunningMean(values);
  return { mean, squares: squares > 1e-20 ? squares : 0 };
}

function spreadOf(outcomes: readonly (readonly number[])[]): number {
  return columnsOf(outcomes).reduce((sum, column) => sum + summary(column).squares, 0);
}

/** The column, or none if it never varies. No outcome enters, so held-out systems may share in the scale. */
function standardised(column: readonly number[]): number[][] {
  const { mean, squares } = summary(column);
  const spread = Math.sqrt(squares / column.length);
  return spread > 0 ? [column.map((value) => (Number.isFinite(value) ? (value - mean) / spread : 0))] : [];
}
