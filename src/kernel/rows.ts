/** A list that can be read from its start any number of times. It is an array, unless it is too long for memory. */
export interface Rows<Row> extends Iterable<Row> {
  readonly length: number;
}

/** A result whose lists may be too long for memory. */
export type Streamed<Result> = {
  [Name in keyof Result]: Result[Name] extends readonly (infer Row)[] ? Rows<Row> : Result[Name];
};

/** Rows that are fetched anew each time they are read. */
export class LongRows<Row> implements Rows<Row> {
  constructor(
    readonly length: number,
    private readonly read: () => Iterator<Row>,
  ) {}

  [Symbol.iterator](): Iterator<Row> {
    return this.read();
  }
}

export function isRows(value: unknown): value is Rows<unknown> {
  return Array.isArray(value) || value instanceof LongRows;
}

/** The rows as `change` gives them, made only as they are read. */
export function mapped<Row, Changed>(rows: Rows<Row>, change: (row: Row, k: number) => Changed): Rows<Changed> {
  return new LongRows(rows.length, function* () {
    let k = 0;
    for (const row of rows) yield change(row, k++);
  });
}

export function* filtered<Row>(rows: Iterable<Row>, wanted: (row: Row) => unknown): Generator<Row> {
  for (const row of rows) if (wanted(row)) yield row;
}

export function some<Row>(rows: Iterable<Row>, holds: (row: Row) => unknown): boolean {
  for (const row of rows) if (holds(row)) return true;
  return false;
}

/** A batch is long beside a call of the system, and short enough to be collected as young garbage. */
const BATCH = 500;

export function* batchesOf<Row>(rows: Iterable<Row>): Generator<Row[]> {
  let batch: Row[] = [];
  for (const row of rows) {
    if (batch.push(row) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** The stretches of neighbouring rows that have the same key. */
export function* stretchesOf<Row>(rows: Iterable<Row>, keyOf: (row: Row) => string): Generator<Row[]> {
  let stretch: Row[] = [];
  let current: string | undefined;
  for (const row of rows) {
    const key = keyOf(row);
    if (key !== current && stretch.length > 0) {
      yield stretch;
      stretch = [];
    }
    current = key;
    stretch.push(row);
  }
  if (stretch.length > 0) yield stretch;
}
