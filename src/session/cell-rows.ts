import { LongRows, type Rows } from "../kernel/rows.js";
import { Spool } from "../runner/spool.js";

/** Rows that come cell by cell in any order, and are read in the order of the cells. */
export class CellRows<Row> {
  private readonly spool = new Spool<Row>();
  /** By cell: where its rows start and end in the spool. */
  private readonly starts: Float64Array;
  private readonly ends: Float64Array;

  constructor(cells: number) {
    this.starts = new Float64Array(cells);
    this.ends = new Float64Array(cells);
  }

  /** A cell's rows may come in parts, if no other cell's come between them. */
  add(cell: number, rows: Iterable<Row>): void {
    if (this.ends[cell] === 0) this.starts[cell] = this.spool.length;
    this.ends[cell] = this.spool.addAll(rows).length;
  }

  /** The rows of one cell, or those from `start` up to `end` among them. */
  of(cell: number, start = 0, end = this.ends[cell] - this.starts[cell]): Generator<Row> {
    return this.spool.between(this.starts[cell] + start, this.starts[cell] + end);
  }

  get rows(): Rows<Row> {
    const rows = new LongRows(this.spool.length, () => this.inOrder());
    return Array.isArray(this.spool.rows) ? [...rows] : rows;
  }

  private *inOrder(): Generator<Row> {
    for (let cell = 0; cell < this.starts.length; cell++) yield* this.of(cell);
  }
}
