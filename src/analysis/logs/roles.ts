import { InputError } from "../../kernel/input-error.js";
import { type Column, plain } from "./csv.js";
import { quoted } from "./place.js";
import type { Reading } from "./read-options.js";

export const ROLES = [
  "item",
  "agent",
  "answer",
  "truth",
  "correct",
  "turn",
  "confidence",
  "domain",
  "family",
  "difficulty",
] as const;
const PRICED_ROLES = [...ROLES, "cost"];
export type Role = (typeof ROLES)[number];

/** Under which headings a table's columns stand, once the user's mapping is applied. */
export class Roles {
  private readonly names: Readonly<Record<string, string>>;
  private readonly taken: string[];
  private readonly ignored: string[];

  constructor(
    private readonly options: Reading,
    private readonly known: readonly string[] = options.costs ? PRICED_ROLES : ROLES,
  ) {
    const { columns = {}, ignore = [] } = options;
    const unknown = Object.keys(columns).find((role) => !known.includes(role));
    if (unknown !== undefined)
      throw new InputError(`unknown column ${quoted(unknown)}: choose from ${known.join(", ")}`);
    this.names = columns;
    this.taken = Object.values(columns).map(plain);
    this.ignored = ignore.map(plain);
    if (new Set(this.taken).size < this.taken.length)
      throw new InputError("two columns are mapped to the same heading");
  }

  /** The roles in one of several files, which need not have every heading that the user has mapped. */
  within(found: readonly string[]): Roles {
    const present = Object.entries(this.names).filter(([, name]) => found.some((own) => plain(own) === plain(name)));
    return new Roles({ ...this.options, columns: Object.fromEntries(present) }, this.known);
  }

  /** The column of `--cluster`, which may have another role too. */
  clusterColumn(): Column {
    const { cluster } = this.options;
    const role = this.known.find((name) => name === cluster?.toLowerCase());
    return { headings: cluster === undefined ? [] : [cluster, ...(role ? this.headings(role) : [])], required: false };
  }

  /** Whether costs are wanted, and these headings have them. */
  hasCosts(found: readonly string[]): boolean {
    return this.known === PRICED_ROLES && this.isIn(found, "cost");
  }

  isMapped(role: string): boolean {
    return this.names[role] !== undefined;
  }

  headings(role: string): string[] {
    if (this.isMapped(role)) return [plain(this.names[role])];
    const usual = role === "turn" ? ["turn", "round"] : [plain(role)];
    return usual.filter((heading) => !this.taken.includes(heading) && !this.ignored.includes(heading));
  }

  isIn(found: readonly string[], role: string): boolean {
    return this.isMapped(role) || found.some((heading) => this.headings(role).includes(plain(heading)));
  }

  column(role: string, needed = false): Column {
    const headings = this.headings(role);
    if (needed && headings.length === 0) {
      throw new InputError(`the heading "${role}" is ignored or mapped to another column: map ${role} too`);
    }
    const file =
      role === "truth" && (this.known === ROLES || this.known === PRICED_ROLES)
        ? ", or give the key's file with --key"
        : "";
    const advice = `Name yours with --column ${role}=HEADING${file}`;
    return { headings, required: needed || this.isMapped(role), advice };
  }
}
