import { effectIn, type MeanEstimate } from "../../analysis/inference/power/curve.js";
import { judgeLevel } from "../../analysis/inference/power/level.js";
import { ascending } from "../../analysis/inference/power/size-grid.js";
import { mergeTally, powerAt, type StudyCounts, studyCount, topOf } from "../../analysis/inference/power/tally.js";
import type { Hypothesis } from "../../experiment/studies.js";
import type { Session } from "../../session/session.js";
import { wilson } from "../../stats/interval.js";
import { boundaryOf, leadOf } from "./claim.js";
import type { NullWorld } from "./null-world.js";
import { effortPerRow, type OnShare, SIMULATIONS } from "./runner.js";
import { simulateAll, simulator } from "./simulate.js";

/** This many studies can tell a false-positive rate of 0.085 from the most that is tolerated at α 0.05. */
const MOST_STUDIES = 4000;
/** A second or two of one core. Null studies that cost less than this are added until the rate is clear. */
const CHEAP_EFFORT = 3e7;
/** The number of costlier studies may grow by this factor while their false-positive rate looks too high. */
const MOST_GROWTH = 16;

export interface FalsePositives {
  hypothesis: string;
  world: NullWorld["kind"] | "none";
  /** The contrast in that world, with its error, and the value at which the hypothesis just fails. */
  effect: number | null;
  se: number | null;
  boundary: number;
  /** Whether the contrast is at the boundary, within its error, and the test can err there. If not, there is no rate. */
  verified: boolean;
  size: number;
  rate: number | null;
  lower: number | null;
  upper: number | null;
  /** False if the rate is clearly above α, and null if there is no rate. */
  holds: boolean | null;
  simulations: number;
  reason: string | null;
}

export interface Measured {
  readonly row: FalsePositives;
  /** The null studies, if they gave a rate. */
  readonly tally?: StudyCounts;
  /** Whether any world showed that the test holds its α, even one that `row` does not describe. */
  readonly vouched: boolean;
}

interface NullQuestion {
  /** The size at which the rate is wanted, and others at which to read it too. */
  readonly size: number;
  readonly shown?: readonly number[];
  /** The studies behind the power curve. */
  readonly studies: number;
  /** Whether a size will be given if the test holds, so that a doubtful rate is worth more studies. */
  readonly decisive: boolean;
}

/** One hypothesis's false-positive rate, from the first of its null worlds that is evidence about α. */
export async function falsePositives(
  session: Session,
  hypothesis: Hypothesis,
  worlds: readonly NullWorld[],
  question: NullQuestion,
  onProgress: OnShare = () => {},
): Promise<Measured> {
  let first: Measured | undefined;
  for (const world of worlds) {
    const measured = await measure(session, hypothesis, world, question, first ? () => {} : onProgress);
    first ??= measured;
    if (!measured.row.verified) continue;
    // A declared null world that gave no evidence is shown so that its author can mend it, unless the test failed here.
    return first.row.world === "declared" && measured.row.holds ? { ...first, vouched: true } : measured;
  }
  const reason = "no null world is declared, and none follows from the design";
  return first ?? { row: { ...withoutRate(hypothesis, question.size), reason }, vouched: false };
}

async function measure(
  session: Session,
  hypothesis: Hypothesis,
  { kind, experiment }: NullWorld,
  { size, shown = [], studies, decisive }: NullQuestion,
  onProgress: OnShare,
): Promise<Measured> {
  const { alpha } = experiment;
  const sizes = ascending([...shown, size]);
  const point = sizes.indexOf(size);
  const opening = Math.min(SIMULATIONS, studies);
  let tally = await simulator(session, experiment, onProgress)({ first: 0, count: opening, sizes, tasksAhead: 0 });
  const level = (): ReturnType<typeof judgeLevel> => judgeLevel(tally.successes[point], studyCount(tally), alpha);
  const effect = (): MeanEstimate => effectIn(tally, 0);
  const offBoundary = kind === "declared" && Number.isFinite(effect().se) && !atBoundary(effect(), hypothesis);

  const cheap = CHEAP_EFFORT / (effortPerRow(experiment, session.plans) * topOf(tally));
  const most = { liberal: 0, holds: 0, unsure: cheap, suspect: Math.max(cheap, MOST_GROWTH * opening) };
  while (decisive && !offBoundary) {
    const first = studyCount(tally);
    const count = Math.floor(Math.min(2 * first, MOST_STUDIES, most[level()])) - first;
    if (count <= 0) break;
    // Two tallies from one pool share its error, so they cannot be added. The pool is asked for all the studies at once.
    const isPooled = tally.ofPool !== undefined;
    const run = isPooled ? { first: 0, count: first + count } : { first, count };
    const [more] = await simulateAll(session, [{ experiment, ...run, sizes }]);
    tally = isPooled ? more : mergeTally(tally, more);
  }

  const { estimate, se } = effect();
  const found = { ...withoutRate(hypothesis, size), world: kind, effect: estimate, se, simulations: studyCount(tally) };
  const refused = (reason: string): Measured => ({ row: { ...found, reason }, vouched: false });
  if (offBoundary)
    return refused(`the declared null world has a contrast of ${estimate.toPrecision(3)}, not ${found.boundary}`);
  const rate = powerAt(tally, point);
  if (rate <= alpha && shareThatCouldErr(tally, point) <= alpha) {
    return refused(
      `the ${kind} null world of ${hypothesis.name} is no evidence about α: the test cannot go wrong there, ` +
        "since its contrast hardly ever varies or it cannot be computed; declare one in which the outcome varies",
    );
  }
  const holds = level() !== "liberal";
  return { row: { ...found, verified: true, rate, ...wilson(rate, found.simulations), holds }, tally, vouched: holds };
}

function withoutRate(hypothesis: Hypothesis, size: number): FalsePositives {
  return {
    ...{ hypothesis: hypothesis.name, world: "none", effect: null, se: null },
    ...{ boundary: boundaryOf(hypothesis), verified: false, size },
    ...{ rate: null, lower: null, upper: null, holds: null, simulations: 0, reason: null },
  };
}

/**
 * The share of studies in which the test was computed on data that differ from the usual ones. If that is at most α,
 * even a test that rejected in every one of them would seem to hold it.
 */
function shareThatCouldErr(tally: StudyCounts, point: number): number {
  if (tally.ofPool) return Math.min(tally.ofPool.unusual, 1 - tally.failed[point] / studyCount(tally));
  const contrasts = Float64Array.from(tally.studies, ({ effects }) => effects[0]).filter(Number.isFinite);
  const median = contrasts.toSorted()[contrasts.length >> 1];
  const unusual = contrasts.filter((contrast) => Math.abs(contrast - median) > 1e-9).length;
  return Math.min(unusual, studyCount(tally) - tally.failed[point]) / studyCount(tally);
}

/** A margin can only be met roughly by hand, so a twentieth of it is allowed beside the error. */
function atBoundary({ estimate, se }: MeanEstimate, hypothesis: Hypothesis): boolean {
  return Math.abs(leadOf(hypothesis, estimate)) <= 4 * se + hypothesis.margin / 20 + 1e-12;
}
