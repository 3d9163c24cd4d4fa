import { InputError } from "../kernel/input-error.js";
import { type Column, plain } from "./csv.js";
import { faultAt, type Place, quoted } from "./place.js";
import { readRows } from "./rows.js";

const ADVICE = "Name yours with --column, as in --column agent=model";
/** Each claim or belief is held as an object, and more would not fit in Node's heap. */
const MOST_ROWS = 3e6;
const TRUTHS = new Map(Object.entries({ true: 1, yes: 1, 1: 1, false: 0, no: 0, 0: 0 }));
const NUMBER = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i;
const MISSING = /^(#?n\/?a|nan|null|none|\\n|)$/i;

/** One task of one round of one replicate. */
export interface LoggedTask {
  /** Replicates and task names are numbered as they first appear. */
  readonly replicate: number;
  readonly name: number;
  readonly round: number;
}

/** Numbers names as they first appear. */
export class Numbering extends Map<string, number> {
  of(name: string): number {
    if (!this.has(name)) this.set(name, this.size);
    return this.get(name) as number;
  }
}

/** A row's cells by role. Each reader refuses a cell that is not of its kind. */
export class Cells {
  constructor(
    private readonly positions: ReadonlyMap<string, number>,
    private readonly cells: readonly (string | undefined)[],
    readonly place: Place,
  ) {}

  raw(role: string): string | undefined {
    return this.cells[this.positions.get(role) as number];
  }

  /** Whether it has a value, as opposed to no column, an empty cell or the like of NA. */
  given(role: string): boolean {
    return !MISSING.test(this.raw(role) ?? "");
  }

  fault(role: string, cause: string): InputError {
    return faultAt(this.place, `${quoted(this.raw(role) ?? "")} in ${quoted(role)} ${cause}`);
  }

  text(role: string): string {
    const cell = this.raw(role);
    if (!cell) throw faultAt(this.place, `the ${role} is empty`);
    return cell;
  }

  flag(role: string): number {
    const flag = TRUTHS.get(
      this.text(role)
        .toLowerCase()
        .replace(/(?<=^[01])[.,]0+$/, ""),
    );
    if (flag === undefined) throw this.fault(role, "is not true, false, yes, no, 1 or 0");
    return flag;
  }

  number(role: string): number {
    const cell = this.text(role).replace("−", "-");
    const value = NUMBER.test(cell) ? Number(cell.replace(",", ".")) : Number.NaN;
    if (!Number.isFinite(value)) throw this.fault(role, "is not a plain number");
    return value;
  }

  whole(role: string, least: number, most = 1e9): number {
    // Three zeros after a mark are more likely thousands.
    const value = /^\d+([.,]0{1,2})?$/.test(this.text(role)) ? this.number(role) : Number.NaN;
    if (!(value >= least && value <= most)) throw this.fault(role, `is not a whole number from ${least} to ${most}`);
    return value;
  }
}

export interface Roles {
  readonly required: readonly string[];
  readonly optional: readonly string[];
}

function columnsFor(roles: readonly string[], required: number, names: Readonly<Record<string, string>>): Column[] {
  const unknown = Object.keys(names).find((role) => !roles.includes(role));
  if (unknown !== undefined) throw new InputError(`unknown column ${quoted(unknown)}: choose from ${roles.join(", ")}`);
  const taken = Object.values(names).map(plain);
  if (new Set(taken).size < taken.length) throw new InputError("two columns are mapped to the same heading");
  return roles.map((role, index) => {
    if (Object.hasOwn(names, role)) return { headings: [names[role]], required: true, advice: ADVICE };
    const free = !taken.includes(plain(role));
    if (!free && index < required)
      throw new InputError(`the heading "${role}" is mapped to another column: map ${role} too`);
    return { headings: free ? [role] : [], required: index < required, advice: ADVICE };
  });
}

/** Reads files whose rows each belong to a task, as one log. `visit` is told the task's position in the result. */
export function readTaskRows(
  files: readonly string[],
  { required, optional }: Roles,
  names: Readonly<Record<string, string>>,
  visit: (cells: Cells, task: number) => void,
): LoggedTask[] {
  if (files.length === 0) throw new InputError("no log was given");
  const roles = ["task", ...required, ...optional, "replicate", "round", "domain"];
  const columns = columnsFor(roles, required.length + 1, names);
  const positions = new Map(roles.map((role, at) => [role, at]));
  const [replicates, taskNames, keys] = [new Numbering(), new Numbering(), new Numbering()];
  const tasks: LoggedTask[] = [];
  let first: Cells | undefined;
  let rows = 0;
  for (const file of files) {
    const before = rows;
    readRows(file, columns, (row, place) => {
      const cells = new Cells(positions, row, place);
      first ??= cells;
      const has = (role: string): boolean => {
        const here = cells.raw(role) !== undefined;
        if (here !== (first?.raw(role) !== undefined)) throw faultAt(place, `only some of the rows have a ${role}`);
        return here;
      };
      const replicate = has("replicate") ? replicates.of(cells.text("replicate")) : 0;
      const round = has("round") ? cells.whole("round", 0) : 0;
      const name = taskNames.of(cells.text("task"));
      const task = keys.of(`${replicate} ${round} ${name}`);
      if (task === tasks.length) tasks.push({ replicate, round, name });
      visit(cells, task);
      if (++rows > MOST_ROWS) throw faultAt(place, `a claim log or a belief log may have at most ${MOST_ROWS} rows`);
    });
    if (rows === before) throw new InputError(`${file} has a header and no rows`);
  }
  return tasks;
}
