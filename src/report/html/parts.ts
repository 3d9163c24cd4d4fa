/** An estimate with its interval. Null is "not defined" for the estimate, and "open" or "unknown" for a bound. */
export interface Value {
  readonly estimate: number | null;
  readonly lower: number | null;
  readonly upper: number | null;
  /** The independent units behind it, if they are known. */
  readonly n?: number;
}

/** A strip of a figure. */
export interface Strip {
  readonly svg: string;
  readonly height: number;
}

export interface Chart {
  /** Its strips from the top down, at a width in pixels. */
  draw(width: number): Strip[];
  /** What it could not show. */
  readonly omissions: string[];
}

export interface Figure {
  /** Goes into its file's name, so it is never a user's text. */
  readonly kind: string;
  readonly title: string;
  readonly caption: string;
  readonly chart: Chart;
}

export interface Table {
  readonly title: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The column to set in bold. */
  readonly stressed?: number;
  /** How many rows to show, if not the usual number. */
  readonly most?: number;
  readonly caption?: string;
}

/** What a page says of one result. All of it is plain text. A string among the parts is a paragraph. */
export interface Content {
  readonly finding: string;
  readonly parts: readonly (Figure | Table | string)[];
  /** Reasons to doubt the finding, which stand right under it. */
  readonly warnings?: readonly string[];
  /** In place of the usual one, where nothing was simulated. */
  readonly caveat?: string;
}
