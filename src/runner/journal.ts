import { createHash } from "node:crypto";
import { appendFileSync, closeSync, fstatSync, openSync, readSync, truncateSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { free } from "../kernel/large-arrays.js";

/** A record is its length, a checksum and its content. */
const [LENGTH, CHECKSUM] = [6, 10];
const HEAD = LENGTH + CHECKSUM;
const LARGE = 1 << 20;

export interface JobKey {
  /** Where the job comes in its run. */
  readonly position: string;
  /** A hash of the job's input. */
  readonly hash: string;
}

export interface JobRecord extends JobKey {
  readonly answer: unknown;
}

function checksum(content: Buffer): Buffer {
  return createHash("sha256").update(content).digest().subarray(0, CHECKSUM);
}

export function appendRecord(path: string, record: JobRecord): void {
  const content = serialize(record);
  const length = Buffer.alloc(LENGTH);
  length.writeUIntLE(content.length, 0, LENGTH);
  const parts = [length, checksum(content), content];
  // A large record is not copied just to save two writes.
  for (const part of content.length > LARGE ? parts : [Buffer.concat(parts)]) appendFileSync(path, part);
  free([content]);
}

/** Reads a journal a record at a time, up to the first that is torn or damaged. */
export class JournalReader {
  /** The record that comes next. */
  next: JobRecord | undefined;
  private end = 0;

  constructor(readonly path: string) {
    this.advance();
  }

  advance(): void {
    // No file stays open, since a merge may read thousands of journals side by side.
    const file = openSync(this.path, "r");
    try {
      this.next = this.read(file);
    } finally {
      closeSync(file);
    }
  }

  /** Reads to the end, and says how many records were left. */
  skipAll(): number {
    let count = 0;
    for (; this.next; this.advance()) count++;
    return count;
  }

  /** Once `next` is undefined: drops whatever follows the last whole record. */
  trim(): void {
    truncateSync(this.path, this.end);
  }

  private read(file: number): JobRecord | undefined {
    const head = Buffer.alloc(HEAD);
    if (readSync(file, head, 0, HEAD, this.end) < HEAD) return undefined;
    const length = head.readUIntLE(0, LENGTH);
    if (this.end + HEAD + length > fstatSync(file).size) return undefined;
    const content = Buffer.alloc(length);
    readSync(file, content, 0, length, this.end + HEAD);
    if (!checksum(content).equals(head.subarray(LENGTH))) return undefined;
    this.end += HEAD + length;
    return deserialize(content);
  }
}
