import { InputError } from "../kernel/input-error.js";
import type { Column } from "./csv.js";
import type { AnswerRow } from "./log-builder.js";
import { faultAt, type Place, quoted } from "./place.js";
import { readRows } from "./rows.js";

const REQUIRED = ["item", "agent", "answer", "truth"] as const;
const ROLES = [...REQUIRED, "turn", "domain", "family"] as const;

/** The file's own heading for a column, where it is not the usual one. */
export type ColumnNames = { readonly [Role in (typeof ROLES)[number]]?: string };

const ADVICE = "Name yours with --column, as in --column agent=model";

function columnsFor(names: ColumnNames): Column[] {
  const unknown = Object.keys(names).find((role) => !ROLES.some((known) => known === role));
  if (unknown !== undefined) throw new InputError(`unknown column ${quoted(unknown)}: choose from ${ROLES.join(", ")}`);
  const taken = Object.values(names).map((name) => name.toLowerCase());
  if (new Set(taken).size < taken.length) throw new InputError("two columns are mapped to the same heading");
  return ROLES.map((role, index) => {
    const name = names[role];
    if (name !== undefined) return { headings: [name], required: true, advice: ADVICE };
    if (index >= REQUIRED.length) {
      const usual = role === "turn" ? ["turn", "round"] : [role];
      return { headings: usual.filter((heading) => !taken.includes(heading)), required: false };
    }
    if (taken.includes(role))
      throw new InputError(`the heading "${role}" is mapped to another column: map ${role} too`);
    return { headings: [role], required: true, advice: ADVICE };
  });
}

/** Reads a table with one answer a row. */
export function readLongCsv(file: string, names: ColumnNames, visit: (row: AnswerRow, place: Place) => void): void {
  readRows(file, columnsFor(names), (cells, place) => {
    const [item = "", agent = "", answer = "", truth = "", turn = "0", domain = "", family = ""] = cells;
    if (!/^\d{1,9}([.,]0{1,2})?$/.test(turn))
      throw faultAt(place, `the turn ${quoted(turn)} is not a whole number from 0 up`);
    visit({ item, agent, answer, truth, turn: Number.parseInt(turn, 10), domain, family }, place);
  });
}
