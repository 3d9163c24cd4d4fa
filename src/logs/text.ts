import { closeSync, openSync, readSync, statSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "../kernel/input-error.js";

const MEGABYTE = 1e6;
/** The largest file that is read piece by piece, and the largest that must be held whole. */
const [STREAMED_LIMIT, WHOLE_LIMIT] = [4000 * MEGABYTE, 250 * MEGABYTE];
const PIECE = 2 ** 20;
/** The most characters in one row. */
export const ROW_LIMIT = 32 * MEGABYTE;

const PACKED: readonly [RegExp, string][] = [
  [/^\.eval$/i, "it is a zipped Inspect log. Convert it: inspect log convert --to json --output-dir DIR FILE"],
  [/^\.(xlsx?|ods|parquet)$/i, 'it is not a text file. Save it as "CSV UTF-8"'],
  [/^\.(gz|zip|zst|bz2|xz)$/i, "it is compressed. Unpack it first"],
];

/** A file's text, a piece at a time, so that memory does not grow with columns that are ignored. */
export function* textPieces(file: string, limit = STREAMED_LIMIT): Generator<string> {
  let descriptor: number | undefined;
  try {
    const { size } = statSync(file);
    const packed = PACKED.find(([ending]) => ending.test(extname(file)));
    if (packed) throw new Error(packed[1]);
    if (size > limit)
      throw new Error(`it has ${Math.ceil(size / MEGABYTE)} MB, and the limit is ${limit / MEGABYTE} MB`);
    descriptor = openSync(file, "r");
    const [decoder, bytes] = [new TextDecoder("utf-8", { fatal: true }), new Uint8Array(PIECE)];
    for (let count = 1; count > 0; ) {
      count = readSync(descriptor, bytes);
      yield decoder.decode(bytes.subarray(0, count), { stream: count > 0 });
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause =
      code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? 'it is not UTF-8 text. Save it as "CSV UTF-8"' : message;
    throw new InputError(`cannot read ${file}: ${cause}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function readText(file: string): string {
  return [...textPieces(file, WHOLE_LIMIT)].join("");
}

/** The start of a file, from which its format is told. */
export function opening(file: string): string {
  const [start] = textPieces(file);
  if (!statSync(file).isFile())
    throw new InputError(`cannot read ${file}: a log is read twice, so save the pipe to a file`);
  return start;
}
