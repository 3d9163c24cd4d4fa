import type { Rows } from "../kernel/rows.js";
import type { StoredRun } from "../runner/read-folder.js";
import type { Chart } from "./charts.js";
import type { Interval } from "./format.js";

/**
 * What a command has to say about a result, for `textPieces`, `renderMarkdown` or `renderHtml` to lay out.
 * Its strings are plain text, and each renderer escapes them in its own way.
 */
export interface Document {
  readonly content: Content;
  /** The sentence that a page leads with. */
  readonly finding?: string;
  /** Further sentences of the lead, which stand right under the finding. */
  readonly details?: readonly string[];
  /** Takes the place of a page's caveat about simulations, where nothing was simulated. */
  readonly caveat?: string;
  /** Set if the strings hold Markdown's emphasis and code spans. Users' words must then be escaped by the writer. */
  readonly inlineMarkdown?: boolean;
}

/** A string is a paragraph. */
export type Block = string | Section | List | Code | Table | Figure;

/** Blocks in order. They may be nested in arrays, and one that does not apply may be `false` or `undefined`. */
export type Content = Block | false | undefined | readonly Content[];

export interface Section {
  readonly heading: string;
  readonly content: Content;
  /** A page keeps it closed until the reader opens it, and does not print it while closed. */
  readonly folded?: boolean;
}

export interface List {
  readonly items: readonly string[];
  /** Set if the items are reasons to doubt the result, which a page shows right under its finding. */
  readonly warns?: boolean;
  /** Set if a page says the same in another way. */
  readonly terminalOnly?: boolean;
}

/** Text that keeps its lines and spaces. */
export interface Code {
  readonly code: string;
  readonly language: string;
  /** If set, a page folds the text away, and offers it as a file of this name. */
  readonly file?: string;
}

/** Null and undefined are blank. A column that is undefined in every row is left out. */
export type Entry = string | number | Interval | null | undefined;

export interface Table {
  /** Only a page shows it. */
  readonly title?: string;
  readonly header: readonly string[];
  readonly rows: Rows<readonly Entry[]>;
  /** The column that a page sets in bold. */
  readonly stressed?: number;
  /** Whether a page that has to shorten the table keeps this row, as it must one that the lead names. */
  matters?(row: readonly Entry[]): boolean;
}

/** Only a page shows it. */
export interface Figure {
  /** Goes into its file's name, so it is never a user's text. */
  readonly kind: string;
  readonly title: string;
  readonly caption: string;
  readonly chart: Chart;
}

/** A result as `--json` prints it. */
export type Plain<Result> = Result extends { toJSON(): infer Rows } ? Rows : Result;

/** The result folder that `report` draws. A presenter that is given one adds the finding and the figures. */
export interface Stored extends StoredRun {
  /** The metrics that the caller asked to see, in place of the usual ones. */
  readonly metrics?: readonly string[];
  /** The swept path that the caller wants on the horizontal axis. */
  readonly across?: string;
}

/** The blocks as one flat list, without those that have nothing in them. */
export function blocksOf(content: Content): Block[] {
  if (!content) return [];
  if (typeof content === "string") return [content];
  if ("length" in content) return content.flatMap(blocksOf);
  const parts = "heading" in content ? blocksOf(content.content) : "items" in content ? content.items : undefined;
  return ("rows" in content ? content.rows : parts)?.length === 0 ? [] : [content];
}
