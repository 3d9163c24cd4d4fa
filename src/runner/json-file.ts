import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { LongRows } from "../kernel/rows.js";

/** A file of no more bytes than this is parsed at once. */
const MOST_WHOLE = 1 << 22;
const PAGE_BYTES = 1 << 16;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = Buffer.from('"\\,[]{}');

/** Where one field of the outermost object lies, its name included. */
interface Field {
  readonly start: number;
  end: number;
  /** If it is a list: the places of its brackets and, between them, of the commas that cut it into pages. */
  readonly cuts: number[];
  commas: number;
}

/** Reads a file that holds a JSON object. The long lists among its fields stay on disk, and are parsed as they are read. */
export function readJsonObject(path: string): Record<string, unknown> {
  if (statSync(path).size <= MOST_WHOLE) return JSON.parse(readFileSync(path, "utf8"));
  const text = (start: number, end: number): string => bytesAt(path, Buffer.allocUnsafe(end - start), start).toString();
  const entries = fieldsOf(path).flatMap(({ start, end, cuts, commas }): [string, unknown][] => {
    if (cuts.length <= 2) return Object.entries(JSON.parse(`{${text(start, end)}}`));
    const [name] = Object.keys(JSON.parse(`{${text(start, cuts[0] + 1)}${text(cuts[cuts.length - 1], end)}}`));
    const rows = new LongRows(commas + 1, function* () {
      for (let page = 1; page < cuts.length; page++) yield* JSON.parse(`[${text(cuts[page - 1] + 1, cuts[page])}]`);
    });
    return [[name, rows]];
  });
  return Object.fromEntries(entries);
}

/** As many of the file's bytes from `start` on as fit. No file stays open, since a reader may stop anywhere. */
function bytesAt(path: string, into: Buffer, start: number): Buffer {
  const file = openSync(path, "r");
  try {
    return into.subarray(0, readSync(file, into, 0, into.length, start));
  } finally {
    closeSync(file);
  }
}

/** Follows only strings and nesting. Every other fault is left for `JSON.parse` to find in the pieces. */
function fieldsOf(path: string): Field[] {
  const fields: Field[] = [];
  const buffer = Buffer.allocUnsafe(16 * PAGE_BYTES);
  let field: Field = { start: 0, end: 0, cuts: [], commas: 0 };
  let depth = 0;
  let inString = false;
  let escaped = false;
  let whole = true;
  for (let offset = 0, bytes = bytesAt(path, buffer, 0); bytes.length > 0; bytes = bytesAt(path, buffer, offset)) {
    for (let k = 0; k < bytes.length; k++) {
      const byte = bytes[k];
      if (inString) {
        if (escaped) escaped = false;
        else if (byte === BACKSLASH) escaped = true;
        else if (byte === QUOTE) inString = false;
        continue;
      }
      const at = offset + k;
      if (depth === 0) {
        if (byte <= 32) continue;
        whole &&= byte === OPEN_MAP && fields.length === 0;
        field = { start: at + 1, end: 0, cuts: [], commas: 0 };
        depth = 1;
      } else if (byte === QUOTE) {
        inString = true;
      } else if (depth === 1 && (byte === COMMA || byte === CLOSE_MAP)) {
        fields.push({ ...field, end: at });
        field = { start: at + 1, end: 0, cuts: [], commas: 0 };
        if (byte === CLOSE_MAP) depth = 0;
      } else if (byte === OPEN_LIST || byte === OPEN_MAP) {
        if (depth++ === 1 && byte === OPEN_LIST) field.cuts.push(at);
      } else if (byte === CLOSE_LIST || byte === CLOSE_MAP) {
        if (--depth === 1 && field.cuts.length > 0) field.cuts.push(at);
      } else if (byte === COMMA && depth === 2 && field.cuts.length > 0) {
        field.commas++;
        if (at - field.cuts[field.cuts.length - 1] >= PAGE_BYTES) field.cuts.push(at);
      }
    }
    offset += bytes.length;
  }
  if (!whole || depth !== 0 || fields.length === 0) throw new Error(`${path} does not hold one whole JSON object`);
  return fields;
}
