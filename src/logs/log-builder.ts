import { NO_ANSWER } from "../records/task-record.js";
import { type AnswerLog, UNKNOWN } from "./answer-log.js";
import { faultAt, type Place, placeName, quoted } from "./place.js";

/** One answer, as any format gives it. An empty text is one that was not given. */
export interface AnswerRow {
  readonly item: string;
  readonly agent: string;
  readonly answer: string;
  readonly truth: string;
  readonly turn: number;
  readonly domain: string;
  readonly family: string;
}

class Names {
  readonly list: string[] = [];
  private readonly indices = new Map<string, number>();

  indexOf(name: string): number {
    let index = this.indices.get(name);
    if (index === undefined) {
      index = this.list.push(name) - 1;
      this.indices.set(name, index);
    }
    return index;
  }
}

/** A value that all the rows of one item, or of one agent, must agree on. */
class Attribute {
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

const [ITEM, TURN, AGENT, ANSWER, FILE, LINE, FIELDS] = [0, 1, 2, 3, 4, 5, 6];

/** Gathers the rows of any number of files, in any format, and refuses those that contradict each other. */
export class LogBuilder {
  private readonly files = new Names();
  private readonly items = new Names();
  private readonly agents = new Names();
  private readonly labels = new Names();
  private readonly attributes = {
    truth: new Attribute(this.labels),
    domain: new Attribute(new Names()),
    family: new Attribute(new Names()),
  };
  private cells = new Int32Array(1024 * FIELDS);
  private rows = 0;

  add(row: AnswerRow, place: Place): void {
    for (const column of ["item", "agent", "truth"] as const) {
      if (row[column] === "") throw faultAt(place, `the ${column} is empty`);
    }
    const item = this.items.indexOf(row.item);
    const agent = this.agents.indexOf(row.agent);
    this.settle("truth", "item", item, row, place);
    this.settle("domain", "item", item, row, place);
    this.settle("family", "agent", agent, row, place);
    if (this.cells.length === this.rows * FIELDS) {
      const larger = new Int32Array(2 * this.cells.length);
      larger.set(this.cells);
      this.cells = larger;
    }
    const answer = row.answer === "" ? NO_ANSWER : this.labels.indexOf(row.answer);
    this.cells.set([item, row.turn, agent, answer, this.files.indexOf(place.file), place.line], this.rows++ * FIELDS);
  }

  finish(): AnswerLog {
    const compare = (a: number, b: number): number =>
      this.cell(a, ITEM) - this.cell(b, ITEM) ||
      this.cell(a, TURN) - this.cell(b, TURN) ||
      this.cell(a, AGENT) - this.cell(b, AGENT);
    const order = Int32Array.from({ length: this.rows }, (_, row) => row).sort(compare);
    const firstRow = new Int32Array(this.items.list.length + 1);
    order.forEach((row, rank) => {
      if (rank > 0 && compare(order[rank - 1], row) === 0) this.refuseDuplicate(order[rank - 1], row);
      firstRow[this.cell(row, ITEM) + 1] = rank + 1;
    });
    const { truth, domain, family } = this.attributes;
    return {
      items: this.items.list,
      agents: this.agents.list,
      labels: this.labels.list,
      domains: domain.names.list,
      families: family.names.list,
      truth: Int32Array.from(truth.values),
      domain: Int32Array.from(domain.values),
      family: Int32Array.from(family.values),
      difficulty: new Float64Array(this.items.list.length).fill(Number.NaN),
      confidence: new Float64Array(this.rows).fill(Number.NaN),
      correctnessOnly: false,
      firstRow,
      agent: order.map((row) => this.cell(row, AGENT)),
      turn: order.map((row) => this.cell(row, TURN)),
      answer: order.map((row) => this.cell(row, ANSWER)),
    };
  }

  private settle(
    column: keyof LogBuilder["attributes"],
    ownerColumn: "item" | "agent",
    owner: number,
    row: AnswerRow,
    place: Place,
  ): void {
    const attribute = this.attributes[column];
    const earlier = attribute.settle(owner, row[column], this.rows);
    if (earlier === undefined) return;
    const first = attribute.names.list[attribute.values[owner]];
    throw faultAt(
      place,
      `${ownerColumn} ${quoted(row[ownerColumn])} has the ${column} ${quoted(row[column])} here ` +
        `and ${quoted(first)} at ${placeName(this.placeOf(earlier))}`,
    );
  }

  private refuseDuplicate(first: number, second: number): never {
    const agent = quoted(this.agents.list[this.cell(first, AGENT)]);
    const item = quoted(this.items.list[this.cell(first, ITEM)]);
    throw faultAt(
      this.placeOf(second),
      `agent ${agent} has already answered item ${item} at ${placeName(this.placeOf(first))}. ` +
        "Give repeated samples their own agent names, and later answers their own turn",
    );
  }

  private cell(row: number, field: number): number {
    return this.cells[row * FIELDS + field];
  }

  private placeOf(row: number): Place {
    return { file: this.files.list[this.cell(row, FILE)], line: this.cell(row, LINE) };
  }
}
