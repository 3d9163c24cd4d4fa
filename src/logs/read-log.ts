import { InputError } from "../kernel/input-error.js";
import type { AnswerLog } from "./answer-log.js";
import { LogBuilder } from "./log-builder.js";
import { readLongCsv } from "./long-csv.js";
import { faultAt, type Place, quoted } from "./place.js";
import type { ReadOptions } from "./read-options.js";

export type { ReadOptions };

/** What R, Python, SQL and spreadsheets write for a missing value. */
const MISSING_VALUE = /^(#?n\/?a|nan|null|none|\\n)$/i;

/** Reads the files as one log. */
export function readLog(files: readonly string[], { columns = {}, abstentions = [] }: ReadOptions = {}): AnswerLog {
  const builder = new LogBuilder();
  const doubtful = new Map<string, Place>();
  for (const file of files) {
    let rows = 0;
    readLongCsv(file, columns, (row, place) => {
      rows++;
      if (abstentions.includes(row.truth))
        throw faultAt(place, `the truth ${quoted(row.truth)} is given as --abstention`);
      const abstains = abstentions.includes(row.answer);
      if (!abstains && MISSING_VALUE.test(row.answer) && !doubtful.has(row.answer)) doubtful.set(row.answer, place);
      builder.add(abstains ? { ...row, answer: "" } : row, place);
    });
    if (rows === 0) throw new InputError(`${file} has a header and no rows`);
  }
  const log = builder.finish();
  // Read as a label, a missing value would be a wrong answer on which agents agree.
  for (const [label, place] of doubtful) {
    if (log.truth.includes(log.labels.indexOf(label))) continue;
    throw faultAt(
      place,
      `the answer ${quoted(label)} may be a missing value. If it is, pass --abstention ${quoted(label)}; if not, rename it`,
    );
  }
  return log;
}
