import { type CommandResult, tablesOf } from "../commands/definition.js";
import { InputError } from "../kernel/input-error.js";
import { batchesOf, mapped } from "../kernel/rows.js";
import { printable } from "../report/text.js";
import { csvLines, samplesOf } from "../runner/table-file.js";
import { fileRow, listsOf } from "../session/tables.js";

/** The tables that a reader of any other must know of. */
const CAVEATS = ["warnings", "failures", "notes"];

/** One table of a result, as its file in a result folder has it. What it would hide is said on standard error. */
export function csvPieces({ command, rows: result }: CommandResult, name: string): Iterable<string> | undefined {
  const names = tablesOf(command);
  if (!names.includes(name))
    throw new InputError(`--csv ${name}: the tables of ${command.name} are ${names.join(", ")}`);
  const lists = listsOf(result, names);
  for (const other of CAVEATS.filter((own) => own !== name && lists[own]?.length > 0)) {
    console.error(printable(`this result also has ${other} (${lists[other].length}), which --csv ${other} prints`));
  }
  for (const caveat of command.caveats?.(result) ?? []) console.error(printable(caveat));
  const rows = mapped(lists[name] ?? [], fileRow);
  if (rows.length === 0) {
    console.error(`the table ${name} has no rows`);
    return undefined;
  }
  const { header, linesOf } = csvLines(samplesOf(rows));
  return (function* () {
    yield header;
    for (const batch of batchesOf(rows)) yield `\n${linesOf(batch)}`;
  })();
}
