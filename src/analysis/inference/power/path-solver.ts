import { clamp } from "../../../stats/clamp.js";
import { wilson } from "../../../stats/interval.js";
import { normalQuantile } from "../../../stats/normal.js";
import { clearlyShort } from "./solver.js";

/** The power found by simulated studies at one value of the parameter that is solved for. */
interface PowerEstimate {
  readonly power: number;
  readonly studies: number;
  /** The true contrast. */
  readonly effect: number;
}

/** Every place of one `stage` is simulated with the same study numbers, so that neighbours differ by little noise. */
export type Read = (place: number, studies: number, stage: "search" | "narrowing") => Promise<PowerEstimate>;

/** Places run from 0 to `span`. */
interface PathGoal {
  readonly span: number;
  readonly whole: boolean;
  readonly target: number;
  readonly studies: number;
}

export interface PathPoint {
  readonly at: number;
  readonly effect: number;
}

export interface PathSolution {
  /** Where the power first reaches the target, where its Wilson band first touches it and where that has cleared it. */
  readonly found: PathPoint | null;
  readonly earliest: PathPoint | null;
  readonly latest: PathPoint | null;
  /** The place of the highest power seen. */
  readonly best: PathPoint;
  /** The number of simulated studies at each of those places. */
  readonly studies: number;
  readonly evaluations: number;
}

type Line = "upper" | "power" | "lower";
type TriedPoint = PowerEstimate & PathPoint & Record<Line, number>;

const SCAN = 6;
const SEARCH_SHARE = 1 / 16;
const FEWEST = 32;
/** The precision, as a share of the range, to which a jump is located. */
const FINEST = 1e-4;

/** The first place at which power reaches the target. A search with few studies only chooses where fresh ones are run. */
export async function solvePath(read: Read, goal: PathGoal): Promise<PathSolution> {
  const { span, whole, target, studies } = goal;
  const few = clamp(Math.round(studies * SEARCH_SHARE), FEWEST, studies);
  const rough = new Trace((place) => read(place, few, "search"), goal);
  // Counts are scanned on a log scale, since large ones are costly to simulate and add the least power.
  const scan = Array.from({ length: SCAN + 1 }, (_, k) =>
    whole ? Math.round((span + 1) ** (k / SCAN)) - 1 : span * (k / SCAN),
  );
  for (const place of scan) if ((await rough.visit(place)).lower >= target) break;
  const guess = await rough.solve();
  const { power } = rough.best();
  if (!guess.earliest && clearlyShort(Math.round(power * few), few, target)) return guess;

  const fine = new Trace((place) => read(place, studies, "narrowing"), goal);
  const start = guess.found ?? guess.best;
  await fine.visit(start.at);
  const candidates = [...scan, ...[guess.earliest, guess.latest].flatMap((place) => (place ? [place.at] : []))];
  if (whole) candidates.push(Math.max(0, start.at - 1), Math.min(span, start.at + 1));
  candidates.sort((a, b) => a - b);
  for (const place of candidates.toReversed()) {
    if (place < fine.points[0].at && fine.points[0].upper >= target) await fine.visit(place);
  }
  for (const place of candidates) {
    if (place > start.at && fine.points.every(({ lower }) => lower < target)) await fine.visit(place);
  }
  const solution = await fine.solve();
  return { ...solution, evaluations: guess.evaluations + solution.evaluations };
}

/** The power along the path, at the places tried so far. */
class Trace {
  readonly points: TriedPoint[] = [];

  constructor(
    private readonly read: (place: number) => Promise<PowerEstimate>,
    private readonly goal: PathGoal,
  ) {}

  async visit(at: number): Promise<TriedPoint> {
    const known = this.points.find((point) => point.at === at);
    if (known) return known;
    const estimate = await this.read(at);
    const point = { at, ...estimate, ...wilson(estimate.power, estimate.studies) };
    this.points.push(point);
    this.points.sort((a, b) => a.at - b.at);
    return point;
  }

  best(): TriedPoint {
    return this.points.reduce((most, point) => (point.power >= most.power ? point : most));
  }

  async solve(): Promise<PathSolution> {
    const lines = ["power", "upper", "lower"] as const;
    for (;;) {
      const next = lines.map((line) => this.nextPlace(line)).find((place) => place !== undefined);
      if (next === undefined) break;
      await this.visit(next);
    }
    const [found, earliest, latest] = lines.map((line) => this.crossing(line));
    const best = this.best();
    return { found, earliest, latest, best, studies: best.studies, evaluations: this.points.length };
  }

  /** The two points between which a line first reaches the target, and how far between, interpolating on the probit scale. */
  private bracket(line: Line): { left: TriedPoint; right: TriedPoint; share: number } | undefined {
    const k = this.points.findIndex((point) => point[line] >= this.goal.target);
    if (k < 0) return undefined;
    const [left, right] = [this.points[Math.max(0, k - 1)], this.points[k]];
    const [low, aim, high] = [left[line], this.goal.target, right[line]].map((p) =>
      normalQuantile(1e-4 + p * (1 - 2e-4)),
    );
    return { left, right, share: k === 0 ? 0 : (aim - low) / (high - low) };
  }

  /** Whether the rise is so small, beside the band's width, that curvature is lost in the noise and interpolation is safe. */
  private isGentle(left: TriedPoint, right: TriedPoint): boolean {
    const { lower, upper } = wilson(this.goal.target, left.studies);
    return right.power - left.power <= 3 * (upper - lower);
  }

  private nextPlace(line: Line): number | undefined {
    const { span, whole } = this.goal;
    const bracket = this.bracket(line);
    if (!bracket) return undefined;
    const { left, right, share } = bracket;
    const width = right.at - left.at;
    // A count can raise power in steps, as odd panels do, so small ones are never interpolated.
    const short = width <= (whole ? left.at / 10 : span / SCAN / 2);
    if (width <= (whole ? 1 : FINEST * span) || (short && this.isGentle(left, right))) return undefined;
    const step = width * clamp(share, 0.25, 0.75);
    return left.at + (whole ? Math.min(width - 1, Math.round(step)) : step);
  }

  private crossing(line: Line): PathPoint | null {
    const bracket = this.bracket(line);
    if (!bracket) return null;
    const { left, right } = bracket;
    const width = right.at - left.at;
    if (width === 0) return right;
    let step = width * bracket.share;
    if (this.goal.whole) step = Math.max(1, Math.ceil(step));
    // A jump cannot be interpolated, so an end of the step is taken.
    else if (!this.isGentle(left, right)) step = line === "upper" ? 0 : width;
    const effect = step === width ? right.effect : left.effect + ((right.effect - left.effect) * step) / width;
    return { at: left.at + step, effect };
  }
}
