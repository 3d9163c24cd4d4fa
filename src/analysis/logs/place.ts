import { InputError } from "../../kernel/input-error.js";
import { shellWord } from "../../kernel/shell-word.js";

/** Where a row stands in the user's files. */
export interface Place {
  readonly file: string;
  readonly line: number;
  /** What `line` counts instead, from 1, in a file that is one JSON value. */
  readonly unit?: "record" | "sample";
}

export function placeName({ file, line, unit }: Place): string {
  return `${file}, ${unit ?? "line"} ${line}`;
}

export function faultAt(place: Place, cause: string): InputError {
  return new InputError(`${placeName(place)}: ${cause}`);
}

/** Users' text inside a message, with its line breaks and control characters escaped. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** The option that keeps a label, or maps one as FROM=TO, inside a message. A shell would expand `$` in double quotes. */
export function labelOption(text: string): string {
  return `--label ${/[$`!\\]/.test(text) ? shellWord(text) : quoted(text)}`;
}

/** Some names inside a message. */
export function listed(names: Iterable<string>): string {
  return abridged(
    [...names].map((name) => quoted(name.slice(0, 60))),
    12,
  );
}

/** The first few of a list, and how many more there are. */
export function abridged(items: readonly string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}
