import { clamp } from "../../stats/clamp.js";
import type { Estimate } from "../measures/measure.js";

interface Search {
  readonly from: number;
  readonly to: number;
  /** Whether only whole numbers can be tried. */
  readonly whole: boolean;
  /** How many evenly spaced points to start from. */
  readonly scan: number;
  readonly value: number;
}

export interface Point extends Estimate {
  readonly at: number;
}

export interface Crossing {
  status: "found" | "uncertain" | "none" | "undefined";
  estimate: number | null;
  lower: number | null;
  upper: number | null;
  direction: "rising" | "falling" | null;
  reason?: string;
}

/** Gives the curve, with its 95% interval, at each place. */
type Curve = (places: readonly number[]) => Promise<Estimate[]>;

/** Whether a point's interval lies wholly below the value, wholly above it, or contains it (`near`). */
type Side = "below" | "above" | "near" | "undefined";

/** Two neighbouring points between which a line passes the value, and the crossing by linear interpolation. */
interface Bracket {
  readonly left: number;
  readonly right: number;
  readonly root: number;
}

const NO_NUMBER = { estimate: null, lower: null, upper: null, direction: null };
/** The precision, as a share of the range, to which a jump is located, and to which the edge of a doubtful stretch is. */
const FINEST = 1e-6;
const COARSEST = 1 / 50;
const MOST_STEPS = 60;

/**
 * Where a noisy curve first crosses a value. The interval is the stretch over which the curve's own interval holds the
 * value, so it covers as often as that does at the true crossing, whatever the curve's shape and slope.
 */
export async function findCrossing(curve: Curve, search: Search): Promise<{ crossing: Crossing; points: Point[] }> {
  const finder = new Finder(curve, search);
  return { crossing: await finder.find(), points: finder.points };
}

class Finder {
  /** In order along the path. */
  readonly points: Point[] = [];

  constructor(
    private readonly curve: Curve,
    private readonly search: Search,
  ) {}

  async find(): Promise<Crossing> {
    const { from, to, scan } = this.search;
    await this.visit([
      from,
      to,
      ...Array.from({ length: scan - 2 }, (_, k) => from + ((k + 1) * (to - from)) / (scan - 1)),
    ]);
    do {
      const sure = this.points.filter((point) => this.isSure(point));
      const turns = [...sure.keys()].filter((k) => k > 0 && this.side(sure[k]) !== this.side(sure[k - 1]));
      if (turns.length === 0) continue;
      const crossing = await this.close(sure[turns[0] - 1], sure[turns[0]]);
      if (turns.length > 1)
        crossing.reason ??= `it crosses back between ${sure[turns[1] - 1].at} and ${sure[turns[1]].at}`;
      return crossing;
    } while (await this.visit(this.doubtfulEdges()));
    return this.withoutCrossing();
  }

  /** Evaluates the curve at the places not yet tried, and returns whether there were any. */
  private async visit(places: readonly number[]): Promise<boolean> {
    const tidy = places.map((at) => (this.search.whole ? Math.round(at) : Number(at.toPrecision(15))));
    const fresh = [...new Set(tidy)].filter((at) => !this.points.some((point) => point.at === at));
    const estimates = await this.curve(fresh);
    this.points.push(...fresh.map((at, k) => ({ at, ...estimates[k] })));
    this.points.sort((a, b) => a.at - b.at);
    return fresh.length > 0;
  }

  private side({ estimate, lower, upper }: Point): Side {
    if (estimate === null || lower === null || upper === null) return "undefined";
    return lower > this.search.value ? "above" : upper < this.search.value ? "below" : "near";
  }

  private isSure(point: Point): boolean {
    return ["below", "above"].includes(this.side(point));
  }

  /**
   * The next places to try when no crossing is certain. One may hide at the edge of a stretch where the curve is undefined
   * or near the value, so the first and last such gaps are bisected.
   */
  private doubtfulEdges(): number[] {
    const { points, search } = this;
    const gaps = points
      .slice(1)
      .flatMap((point, k) => (this.side(point) === this.side(points[k]) ? [] : [[points[k].at, point.at]]));
    return gaps
      .filter(
        ([left, right], k) => (k === 0 || k === gaps.length - 1) && right - left > COARSEST * (search.to - search.from),
      )
      .map(([left, right]) => (left + right) / 2);
  }

  /** Narrows in on the crossing between two points that are surely on opposite sides. */
  private async close(start: Point, end: Point): Promise<Crossing> {
    const { from, to, whole } = this.search;
    const rising = this.side(start) === "below";
    const widths: number[] = [];
    for (;;) {
      const between = this.points.filter(({ at }) => start.at <= at && at <= end.at);
      const hole = between.find((point) => this.side(point) === "undefined");
      if (hole) {
        const reason = `it changes side between ${start.at} and ${end.at}, but is undefined at ${hole.at}: ${hole.reason}`;
        return { status: "undefined", ...NO_NUMBER, reason };
      }
      const brackets = this.brackets(between, rising);
      const [early, middle, late] = brackets;
      // Once a step is short compared with both the interval and the range, curvature is small beside the noise, so linear
      // interpolation is good enough.
      const close = Math.min((late.root - early.root) * (whole ? 0.25 : 0.75), 2 * COARSEST * (to - from));
      const tolerance = Math.max(close, whole ? 1 : FINEST * (to - from));
      const { left, right, root } = brackets.reduce((most, next) =>
        next.right - next.left > most.right - most.left ? next : most,
      );
      const width = right - left;
      if (width > tolerance && widths.length < MOST_STEPS) {
        // Stepping a little past the root brackets it from both sides. Bisection takes over if interpolation stalls.
        const stalled = width > 4 * tolerance && width > (widths.at(-2) ?? Number.POSITIVE_INFINITY) / 2;
        const margin = stalled ? width / 2 : Math.min(width / 2, Math.max((whole ? 1 : 0.8) * tolerance, width / 50));
        widths.push(width);
        if (await this.visit([clamp(root, left + margin, right - margin)])) continue;
      }
      const place = (bracket: Bracket): number =>
        whole ? Math.max(bracket.left + 1, Math.ceil(bracket.root)) : bracket.root;
      // A jump cannot be interpolated, so the interval is then the whole of the last step.
      const [lower, upper] = !whole && width > close ? [early.left, late.right] : [place(early), place(late)];
      return { status: "found", estimate: place(middle), lower, upper, direction: rising ? "rising" : "falling" };
    }
  }

  /** Brackets for the crossing's lower limit, estimate and upper limit, from the two ends and the centre of the curve's band. */
  private brackets(points: readonly Point[], rising: boolean): Bracket[] {
    const passes = (line: "estimate" | "lower" | "upper"): Bracket[] => {
      const past = points.map((point) => (rising ? 1 : -1) * ((point[line] as number) - this.search.value));
      return points.slice(1).flatMap(({ at: right }, k) => {
        const left = points[k].at;
        const root = left + ((right - left) * past[k]) / (past[k] - past[k + 1]);
        return past[k] < 0 === past[k + 1] < 0 ? [] : [{ left, right, root }];
      });
    };
    const [early, middle, late] = (
      rising ? (["upper", "estimate", "lower"] as const) : (["lower", "estimate", "upper"] as const)
    ).map(passes);
    // A noisy line can cross several times. The limits take the outermost crossings, and the estimate the middle one.
    return [early[0], middle[middle.length >> 1], late[late.length - 1]];
  }

  private withoutCrossing(): Crossing {
    const { points } = this;
    const defined = points.filter((point) => this.side(point) !== "undefined");
    if (defined.length === 0) return { status: "undefined", ...NO_NUMBER, reason: points[0].reason };
    const hole = points.find((point) => !defined.includes(point));
    const notes = [
      hole && `it is undefined at ${hole.at}: ${hole.reason}`,
      defined.every(({ estimate }) => estimate === defined[0].estimate) && "the path changed nothing",
    ].filter(Boolean);
    const first = defined.findIndex((point) => !this.isSure(point));
    if (first < 0) {
      const reason = [`it is ${this.side(defined[0])} the value at every point tried`, ...notes].join("; ");
      return { status: "none", ...NO_NUMBER, reason };
    }
    const last = defined.findLastIndex((point) => !this.isSure(point));
    const [lower, upper] = [defined[first - 1]?.at ?? null, defined[last + 1]?.at ?? null];
    const reason = ["it comes within its error of the value, but is not surely on both sides", ...notes].join("; ");
    return { status: "uncertain", ...NO_NUMBER, lower, upper, reason };
  }
}
