import { paragraphs, plain, printable } from "./text.js";

type Values = Record<string, unknown>;
type Lists = [name: string, rows: { cell?: Values; against?: Values }[]][];

/** The most characters of a swept list or map, and of the other swept columns beside its number. */
const WIDEST = { value: 32, rest: 48 };

/** Writes a result with numbers in place of long swept values, and then says what each number stands for. */
export function withLegend<Result extends { toJSON(): object }>(
  result: Result,
  text: (result: Result) => string,
): string {
  const lists = Object.entries(result.toJSON()) as Lists;
  const cells = [...new Set<Values>(lists.flatMap(([, rows]) => rows.flatMap(({ cell }) => (cell ? [cell] : []))))];
  const folded = foldedPaths(cells);
  if (folded.length === 0) return text(result);
  const column = folded.length === 1 ? folded[0] : "cell";
  const legend = new Map<string, { number: string; lines: string[] }>();
  const shorten = (values: Values): Values => {
    const own = Object.entries(values).filter(([path]) => folded.includes(path));
    if (own.length === 0) return values;
    const key = JSON.stringify(own);
    const lines = own.map(([path, value]) => `${path} = ${plain(value)}`);
    const entry = legend.get(key) ?? { number: `#${legend.size}`, lines };
    legend.set(key, entry);
    const others = Object.entries(values).filter(([path]) => !folded.includes(path));
    return Object.fromEntries([[column, entry.number], ...others]);
  };
  // Reports group rows by the identity of their cell, so each cell gets one stand-in.
  const standIns = new Map(cells.map((cell) => [cell, shorten(cell)]));
  const shortened = lists.map(([name, rows]) => [
    name,
    rows.map((row) => ({
      ...row,
      ...(row.cell && { cell: standIns.get(row.cell) }),
      ...(name === "contrasts" && row.against && { against: shorten(row.against) }),
    })),
  ]);
  const body = text({ ...result, toJSON: () => Object.fromEntries(shortened) });
  const shown = new Set(body.match(/#\d+/g));
  const entries = [...legend.values()]
    .filter(({ number }) => shown.has(number))
    .flatMap(({ number, lines }) => lines.map((line, k) => printable(`${(k ? "" : number).padEnd(4)} ${line}`)));
  return paragraphs(body, entries.length > 0 && ["The numbers stand for:", ...entries].join("\n"));
}

/** The paths with a long value; or all, if the others would still crowd the measures out. */
function foldedPaths(cells: readonly Values[]): string[] {
  const widths = new Map<string, number>();
  const long = new Set<string>();
  for (const [path, value] of cells.flatMap((cell) => Object.entries(cell))) {
    const { length } = plain(value);
    widths.set(path, Math.max(widths.get(path) ?? path.length, length));
    if (typeof value === "object" && length > WIDEST.value) long.add(path);
  }
  const rest = [...widths].reduce((sum, [path, width]) => sum + (long.has(path) ? 0 : width + 2), 0);
  return long.size > 1 || (long.size > 0 && rest > WIDEST.rest) ? [...widths.keys()] : [...long];
}
