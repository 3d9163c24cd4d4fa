import Papa from "papaparse";
import { InputError, type Path } from "../../kernel/input-error.js";

/**
 * A name that a spreadsheet would run as a formula is refused: an escaping apostrophe would be read back as part of it.
 */
const HAZARDS: readonly [RegExp, string][] = [
  [/^[=+\-@]/, "a spreadsheet would run it as a formula"],
  [/^\s|\s$/, "a log's reader drops the space around it"],
  [/[\r\u00a0]/, "a log's reader replaces a carriage return or a no-break space"],
  [/\p{Cs}/u, "it is not whole Unicode text"],
];

/** A name as a CSV cell. Refuses one that would not come back as it is, or stay text. */
export function nameCell(text: string, path?: Path): string {
  const hazard = HAZARDS.find(([pattern]) => pattern.test(text));
  if (hazard) throw new InputError(`${JSON.stringify(text)} cannot be exported: ${hazard[1]}. Rename it`, path);
  return /^[\w. -]*$/.test(text) ? text : Papa.unparse([[text]]);
}
