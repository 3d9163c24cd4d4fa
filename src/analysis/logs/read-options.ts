export const FORMATS = ["long", "wide", "lm-eval", "inspect", "promptfoo", "claims", "beliefs"] as const;
export type LogFormat = (typeof FORMATS)[number];

export interface ReadOptions {
  /** The file's own heading for a column, where it is not the usual one. */
  readonly columns?: Readonly<Record<string, string>>;
  /** Answers that mean an abstention, as an empty one does. */
  readonly abstentions?: readonly string[];
  /** What labels mean, in answers and truths. A label mapped to itself is kept, though it looks like a missing value. */
  readonly labels?: Readonly<Record<string, string>>;
  /** A table of items and their truths. */
  readonly key?: string;
  /** Spellings of one answer, such as `B` and `(b)`, are different labels. */
  readonly labelsAsWritten?: boolean;
  /** The column, or the field of a harness's samples, whose items are not independent of each other. */
  readonly cluster?: string;
  /** By default it is told from each file's columns or keys. */
  readonly format?: LogFormat;
  /** The columns of a wide table that are agents. */
  readonly agents?: readonly string[];
  /** Columns to pass over. */
  readonly ignore?: readonly string[];
  /** What an empty cell of a wide table means. */
  readonly blank?: "abstention" | "unasked";
  /** The model of each file or folder, in order. */
  readonly models?: readonly string[];
  /** The lm-evaluation-harness filter to read, or several for tasks whose filters differ. */
  readonly filter?: string | readonly string[];
  /** The lm-evaluation-harness metric, or the Inspect scorer, that says who was right; or several, as `filter`. */
  readonly scorer?: string | readonly string[];
}

/** What only the product's own commands ask of a reader. */
export interface Reading extends ReadOptions {
  /** Whether to read the column `cost` of a long table, for `AnswerLog.price`. */
  readonly costs?: boolean;
}
