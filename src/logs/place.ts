import { InputError } from "../kernel/input-error.js";

/** Where a row stands in the user's files. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

export function placeName({ file, line }: Place): string {
  return `${file}, line ${line}`;
}

export function faultAt(place: Place, cause: string): InputError {
  return new InputError(`${placeName(place)}: ${cause}`);
}

/** Users' text inside a message, with its line breaks and control characters escaped. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}
