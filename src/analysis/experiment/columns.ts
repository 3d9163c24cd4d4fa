import { STAGES, type TaskRecord, WORDING } from "../../records/task-record.js";

/** A `label` is any text. A `name` may also be marked as missing, by NA and the like. */
export type CellKind = "label" | "name" | "flag" | "count" | "amount" | "number" | "loss" | "stage" | "probability";

/** The answer of an agent or a group that gave none. An empty cell is an answer that was not written down. */
export const ABSTAINED = "abstained";
/** How far a claim came, by the number of stages that it passed. */
export const PASSED = ["none", ...STAGES] as const;
/** The heading of an option's probability is this and the option's name. */
export const PROBABILITY = "p.";
export const KIND = "kind.";
export const DESIGN_FILE = "design.csv";
export const WORDING_COLUMNS = Array.from({ length: WORDING }, (_, k) => `wording.${k + 1}`);

/** The columns that say which trial a row belongs to. */
export const KEYS = ["arm", "occasion", "round", "task", "intervention", "target"] as const;

interface TrialNumber {
  readonly kind: CellKind;
  get(record: TaskRecord): number;
  set(record: TaskRecord, value: number): void;
}

function field<Key extends string>(kind: CellKind, key: Key, holder: (record: TaskRecord) => Record<Key, number>) {
  return {
    kind,
    get: (record) => holder(record)[key],
    set(record, value): void {
      holder(record)[key] = value;
    },
  } satisfies TrialNumber;
}

/** The columns of `trials.csv` that are one number of a record each. */
export const TRIAL_NUMBERS: Readonly<Record<string, TrialNumber>> = {
  loss: field("loss", "loss", (record) => record),
  cost: field("amount", "cost", (record) => record),
  time: field("amount", "decidedAt", (record) => record),
  difficulty: field("number", "difficulty", (record) => record),
  recoveryCost: field("amount", "recoveryCost", (record) => record),
  vetoes: field("count", "raised", ({ vetoes }) => vetoes),
  upheld: field("count", "upheld", ({ vetoes }) => vetoes),
  mistaken: field("count", "mistaken", ({ vetoes }) => vetoes),
  claims: field("count", "claims", ({ accounts }) => accounts),
  sourced: field("count", "sourced", ({ accounts }) => accounts),
  edits: field("count", "edits", ({ accounts }) => accounts),
  attributed: field("count", "attributed", ({ accounts }) => accounts),
  exclusions: field("count", "exclusions", ({ accounts }) => accounts),
  reasoned: field("count", "reasoned", ({ accounts }) => accounts),
  appealable: field("count", "appealable", ({ accounts }) => accounts),
};

export const TABLES = ["trials", "answers", "claims", "sentinels"] as const;
export type TableName = (typeof TABLES)[number];

/** What each of a system's tables may hold beside `KEYS`. `p` stands for a column for each option. */
export const COLUMNS: Readonly<Record<TableName, Readonly<Record<string, CellKind>>>> = {
  trials: {
    topic: "label",
    truth: "name",
    answer: "name",
    p: "probability",
    ...Object.fromEntries(Object.entries(TRIAL_NUMBERS).map(([name, { kind }]) => [name, kind])),
  },
  answers: { agent: "label", first: "name", final: "name", p: "probability" },
  claims: {
    claim: "label",
    agent: "label",
    twin: "name",
    origin: "name",
    option: "name",
    excludes: "flag",
    sound: "flag",
    unique: "flag",
    voiced: "flag",
    passed: "stage",
    read: "flag",
    entry: "number",
    ...Object.fromEntries(WORDING_COLUMNS.map((name) => [name, "number"])),
  },
  sentinels: { pair: "label", recognised: "flag", soundPassed: "stage", falsePassed: "stage" },
};

/** The columns that tell the rows of one trial apart, and without which a table says nothing. */
export const ROW_NAMES: Readonly<Record<TableName, readonly string[]>> = {
  trials: [],
  answers: ["agent"],
  claims: ["claim", "agent"],
  sentinels: ["pair"],
};

/** Nobody can observe these of a reading that was never voiced. */
export const OF_VOICED = new Set(["passed", "read", "entry", ...WORDING_COLUMNS]);

/** A domain's or a system's name as the name of a folder, on any operating system. */
export function folderName(name: string): string {
  const escaped = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return name.replace(/[\p{Cc}%/\\:*?"<>|]|^\.|\.$/gu, escaped);
}

const COLLATOR = new Intl.Collator("en", { numeric: true });

/** The order of systems, tasks and claims, in which t2 comes before t10. The order of rows plays no part. */
export function byName(first: string, second: string): number {
  return COLLATOR.compare(first, second) || +(first > second) - +(first < second);
}
