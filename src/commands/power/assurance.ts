import { type AveragedPower, averagedPower } from "../../analysis/inference/power/curve.js";
import { sizeReaching } from "../../analysis/inference/power/required-size.js";
import { roundSizes, sizeGrid } from "../../analysis/inference/power/size-grid.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Session } from "../../session/session.js";
import { FIRST_STUDY, isCostly, type OnShare } from "./runner.js";
import { simulateAll, stretch } from "./simulate.js";

/** How far assurance is followed, as a multiple of the power curve's length. It may never reach the target. */
const REACH = 4;
/** The share of the curve's studies that a first look takes. */
const FIRST_LOOK = 1 / 20;
const FEWEST = 20;

/** Power averaged over the draws of a calibration, with a 95% interval. Null where there is no size. */
export interface Assurance {
  assurance: number | null;
  assuranceSe: number | null;
  assuranceLower: number | null;
  assuranceUpper: number | null;
}

/** The smallest size whose assurance reaches the target, with a 95% interval. */
export interface AssuredSize {
  /** How many were used: all, unless there are more draws than studies. */
  draws: number;
  assuredSize: number | null;
  assuredLower: number;
  assuredUpper: number | null;
  /** Why the size or its upper end is null. */
  assuredReason: string | null;
}

interface Question {
  /** The sizes at which assurance will be read. The power curve had `studies` of the largest. */
  readonly wanted: readonly number[];
  readonly studies: number;
  readonly limit: number;
  readonly target: number;
}

/**
 * Finds the assurance: the power averaged over a pilot's refits. It simulates as many rows as the power curve did. A first
 * look settles how long the studies are, and so how many.
 */
export async function assure(
  session: Session,
  drawn: readonly Experiment[],
  { wanted, studies, limit, target }: Question,
  onProgress: OnShare,
): Promise<{ at(size: number | null): Assurance; size: AssuredSize }> {
  const coarse = isCostly(drawn[0], session.plans);
  async function follow(
    first: number,
    length: number,
    total: number,
    report: OnShare,
  ): Promise<{ sizes: number[]; band: AveragedPower[]; draws: number }> {
    const sizes = sizeGrid(length, [...wanted, ...roundSizes(length)], coarse);
    const used = drawn.slice(0, Math.ceil(total));
    const count = Math.round(total / used.length) || 1;
    // A draw has only a few studies. A pool of so few gives a biased power, and the draws' pools would share their luck,
    // which the spread between draws cannot show.
    const fresh = used.map((experiment) => ({ ...experiment, mayPool: false }));
    const runs = fresh.map((experiment, k) => ({ experiment, first: first + k * count, count, sizes }));
    let done = 0;
    const tallies = await simulateAll(session, runs, (rows) => {
      done += rows;
      report(done / (used.length * count * length));
    });
    return { sizes, band: averagedPower(tallies), draws: used.length };
  }

  const top = Math.max(...wanted);
  const longest = Math.max(top, Math.min(limit, REACH * top));
  let length = longest;
  if (length > top) {
    const look = await follow(
      FIRST_STUDY.search,
      length,
      Math.max(FEWEST, studies * FIRST_LOOK),
      stretch(onProgress, 0, 0.2),
    );
    const enough = sizeReaching(look.sizes, look.band, target).upper ?? length;
    length = Math.max(top, Math.min(length, Math.ceil(1.2 * enough)));
  }
  const total = Math.max(Math.min(FEWEST, studies), (studies * top) / length);
  let final = await follow(FIRST_STUDY.assurance, length, total, stretch(onProgress, 0.2, 1));
  if (length < longest && sizeReaching(final.sizes, final.band, target).upper === null) {
    // The first look fell short. The same studies are lengthened, so there is no second chance at a lucky result.
    length = longest;
    final = await follow(FIRST_STUDY.assurance, length, total, () => {});
  }
  const { sizes, band, draws } = final;
  const { size, lower, upper } = sizeReaching(sizes, band, target);
  const reason =
    size === null
      ? `assurance does not reach the target at any size up to ${length}, where it is ${band[band.length - 1].power.toFixed(3)}`
      : `up to ${length}, too few draws or simulations to bound the size for assurance from above`;
  return {
    at(where: number | null): Assurance {
      const { power = null, se = null, lower = null, upper = null } = where === null ? {} : band[sizes.indexOf(where)];
      return { assurance: power, assuranceSe: se, assuranceLower: lower, assuranceUpper: upper };
    },
    size: {
      draws,
      assuredSize: size,
      assuredLower: lower,
      assuredUpper: upper,
      assuredReason: upper === null ? reason : null,
    },
  };
}
