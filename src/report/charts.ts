// Charts are plain data. Only html/charts draws them, so that the terminal never loads a plotting library.
import type { Axis, InCell } from "./cells.js";
import type { Value } from "./format.js";

export type Chart = Lines | Dots | Margins | HeatMap | Scatter;

/** A chart has a colour, a dash and a shape for so many series. */
export const MOST_SERIES = 6;

export interface Point extends Value {
  readonly x: number;
}

export interface Series {
  readonly name: string;
  readonly points: readonly Point[];
  /** A place on x, with its interval, at which the series meets the height `y`. */
  readonly crossing?: Value & { readonly y: number };
}

interface Plotted {
  /** The label of the horizontal axis. */
  readonly x: string;
  /** Values that the estimates' axis must include. */
  readonly holds?: readonly number[];
  /** A value on that axis at which a reference line is drawn. */
  readonly level?: number;
  /** Remarks that are printed under the chart, such as what it leaves out. */
  readonly notes?: readonly string[];
}

/** Estimates along a number line, with their intervals. */
export interface Lines extends Plotted {
  readonly type: "lines";
  readonly y: string;
  readonly series: readonly Series[];
  /** The names of x = 0, 1, …, if it counts steps. */
  readonly steps?: readonly string[];
  /** Places or stretches on x where something was done to the system, such as a probe. */
  readonly events?: readonly { readonly label: string; readonly from: number; readonly to?: number }[];
  /** The points are not joined. */
  readonly scattered?: boolean;
  /** Points that a grey staircase joins, and the position of one among them that is ringed. */
  readonly staircase?: { readonly points: readonly Point[]; readonly ringed: number };
}

/** Named estimates with their intervals, one under another. */
export interface Dots extends Plotted {
  readonly type: "dots";
  readonly series?: readonly string[];
  /** Each has one value for each series. */
  readonly rows: readonly { readonly label: string; readonly values: readonly (Value | undefined)[] }[];
  /** The values are meant to have no intervals. */
  readonly bare?: boolean;
}

/** What an interval says of a requirement, in the order of a `Margins` chart's key. */
export const FINDINGS = ["shown", "ruled out", "undecided"] as const;
export type Finding = (typeof FINDINGS)[number];

/** Estimates held against margins. Each row has a scale of its own. */
export interface Margins {
  readonly type: "margins";
  /** What it means to lie on the side of a margin that counts. */
  readonly counts: string;
  readonly rows: readonly {
    readonly label: string;
    readonly margin: number;
    readonly side: "above" | "below";
    /** A value's name is printed beside it, and may be empty. */
    readonly values: readonly (Value & { readonly name: string; readonly finding: Finding })[];
  }[];
}

/** One quantity over two axes of a sweep. */
export interface HeatMap {
  readonly type: "heat-map";
  readonly name: string;
  readonly rows: readonly (Value & InCell)[];
  readonly across: Axis;
  readonly up: Axis;
}

/** One side of a scatter: numbers, or places among `levels`. */
export interface Side {
  readonly name: string;
  readonly levels?: readonly string[];
  /** One for each point. */
  readonly values: readonly number[];
}

/** Points without intervals, each of one series. */
export interface Scatter {
  readonly type: "scatter";
  readonly across: Side;
  readonly up: Side;
  readonly series: readonly string[];
  /** Each point's series, by position. */
  readonly members: readonly number[];
}

/** Says that `spread` left some out, if it did. */
export function shownOf(shown: number, all: number, noun: string): string[] {
  return shown < all ? [`${shown} of the ${all} ${noun} are shown, evenly spaced.`] : [];
}
