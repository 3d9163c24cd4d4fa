/** How a key or a metric is shown to a reader. The fields have JSON Schema's names, as in Zod's `meta`. */
export interface Term {
  /** Its label: a noun phrase that reads well after "the", such as "number of agents". */
  readonly title: string;
  /** Its meaning, in one line. */
  readonly description: string;
}

/** Terms by name. */
export type Terms = Readonly<Record<string, Term>>;

/** The terms of scenario keys, by a path such as `agents[].count`, and those of metrics, by `group.metric`. */
export interface Vocabulary {
  readonly keys: Terms;
  readonly metrics: Terms;
}

/** A name in code as plain words, for what has no declared label: `sameWrong` becomes "same wrong". */
export function inWords(name: string): string {
  return name.replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`);
}
