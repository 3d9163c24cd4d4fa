import { UNKNOWN } from "./answer-log.js";

/** Numbers texts in the order in which they first come. */
export class Names {
  readonly list: string[] = [];
  private readonly indices = new Map<string, number>();

  indexOf(name: string): number {
    let index = this.indices.get(name);
    if (index === undefined) {
      // A cell is a view of the text it was cut from, and would keep all of that in memory.
      const copy: string = JSON.parse(JSON.stringify(name));
      index = this.list.push(copy) - 1;
      this.indices.set(copy, index);
    }
    return index;
  }
}

/** A value that all the rows of one item, or of one agent, must agree on. */
export class Attribute {
  readonly values: number[] = [];
  private readonly rows: number[] = [];

  constructor(readonly names: Names) {}

  /** Gives the earlier row that says otherwise, if there is one. */
  settle(owner: number, text: string, row: number): number | undefined {
    const value = text === "" ? UNKNOWN : this.names.indexOf(text);
    if ((this.values[owner] ?? UNKNOWN) === UNKNOWN) {
      this.values[owner] = value;
      this.rows[owner] = row;
    }
    return value === UNKNOWN || value === this.values[owner] ? undefined : this.rows[owner];
  }
}
