/** Parts of a record that cost time, and are filled only for a measure that needs them. */
export const NEEDS = ["wording", "accounts", "beliefs", "repairs", "dossier", "docket", "ledger", "unadapted"] as const;
export type Need = (typeof NEEDS)[number];

/** The most rounds that a scenario or a log may have. */
export const MOST_ROUNDS = 10_000;

export const PROBES = ["domain", "revival", "criterion", "members"] as const;
export type ProbeKind = (typeof PROBES)[number];

/** What stays the same over a set of records: the design as an experimenter knows it, and no generating parameter. */
export interface Layout {
  /** The agents' names, by position. */
  readonly agents: readonly string[];
  /** How many options a task has. */
  readonly options: number;
  /** The chance that a guess names the truth, where a log's answer key makes it more than one in `options`. */
  readonly guess?: number;
  /** The domains' names, by position. */
  readonly domains: readonly string[];
  /** Where the records' `difficulty` comes from; null if it is the same for all. */
  readonly difficulty: "simulator" | "log" | null;
  /** The features' names, by column. */
  readonly features: readonly string[];
  /** Claim rows per task, over all agents: their readings, and then the twins. */
  readonly readings: number;
  /** Pairs of twins per task. */
  readonly twins: number;
  /** Rounds per replicate. */
  readonly rounds: number;
  /** How many stances each agent takes on a task, from its first to the one that it reports. */
  readonly turns: number;
  readonly families: readonly string[];
  readonly languages: readonly string[];
  readonly sourceTypes: readonly string[];
  /** The mechanisms in use, by name, and what each declares of its design. */
  readonly mechanisms: Readonly<Record<string, unknown>>;
  /** The largest loss that a task can have. */
  readonly worstLoss: number;
  /** The stages that have a gate, by position in `STAGES`. */
  readonly gates: readonly number[];
  /** The agents who report to the comparator. */
  readonly reporters: readonly number[];
  /** The agents who have a veto. */
  readonly vetoers: readonly number[];
  /** The agents who may add to the agenda; null if it covers everything. */
  readonly proposers: readonly number[] | null;
  readonly channels: readonly string[];
  /** Whether the decision reads the claims that reach it, as opposed to counting votes. */
  readonly readsClaims: boolean;
  /** Whether the decision is an oracle's, which no gate can affect. */
  readonly oracle: boolean;
  /** True if a task may ask only some of the agents, whom its record gives as `asked`. */
  readonly panel?: true;
}

/** Pairs of sentinels per task. */
export function sentinelPairs({ mechanisms }: Layout): number {
  return (mechanisms.sentinels ?? 0) as number;
}

export interface Probe {
  readonly kind: ProbeKind;
  readonly round: number;
}

export function probesOf({ mechanisms }: Layout): readonly Probe[] {
  return (mechanisms.probes ?? []) as Probe[];
}
