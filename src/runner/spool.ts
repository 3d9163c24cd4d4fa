import { deserialize, serialize } from "node:v8";
import { LongRows, type Rows } from "../kernel/rows.js";
import { ScratchFile } from "./scratch-file.js";

/** A list no longer than this never touches the disk. */
const MOST_IN_MEMORY = 20_000;
const PAGE_ROWS = 250;
/** Enough for a reader that goes through a few places side by side, as a contrast does. */
const KEPT_PAGES = 4;

/** A growing list of plain data. A long one moves to a scratch file, which keeps NaN, -0 and undefined as they are. */
export class Spool<Row> {
  length = 0;
  /** The rows after the last page. */
  private readonly tail: Row[] = [];
  private file: ScratchFile | undefined;
  /** Where each page starts in the file, and where the last one ends. */
  private readonly edges = [0];
  private readonly recent = new Map<number, Row[]>();

  add(row: Row): void {
    this.length++;
    if (this.tail.push(row) <= (this.file ? PAGE_ROWS : MOST_IN_MEMORY)) return;
    this.file ??= new ScratchFile();
    while (this.tail.length >= PAGE_ROWS) {
      const page = serialize(this.tail.splice(0, PAGE_ROWS));
      this.edges.push(this.file.append(page) + page.length);
    }
  }

  addAll(rows: Iterable<Row>): this {
    for (const row of rows) this.add(row);
    return this;
  }

  /** All the rows, once the last has been added. */
  get rows(): Rows<Row> {
    return this.file ? new LongRows(this.length, () => this.between(0, this.length)) : this.tail;
  }

  *between(start: number, end: number): Generator<Row> {
    for (let at = start; at < end; ) {
      const number = Math.min(Math.floor(at / PAGE_ROWS), this.edges.length - 1);
      const [page, first] = [this.page(number), number * PAGE_ROWS];
      for (const stop = Math.min(end, first + page.length); at < stop; at++) yield page[at - first];
    }
  }

  private page(number: number): Row[] {
    const { file, edges, recent } = this;
    if (!file || number === edges.length - 1) return this.tail;
    const [start, end] = [edges[number], edges[number + 1]];
    const page: Row[] = recent.get(number) ?? deserialize(file.read(Buffer.allocUnsafeSlow(end - start), start));
    recent.delete(number);
    recent.set(number, page);
    if (recent.size > KEPT_PAGES) recent.delete(recent.keys().next().value as number);
    return page;
  }
}

/** The rows, in a form that can be read again. */
export function spooled<Row>(rows: Iterable<Row>): Rows<Row> {
  return new Spool<Row>().addAll(rows).rows;
}
