import type { Layout } from "../../records/layout.js";
import { emptyRecord, NO_ANSWER, STAGES, type TaskRecord, WORDING } from "../../records/task-record.js";
import { guessIn } from "./answer-key.js";
import { ABSTAINED, byName, TRIAL_NUMBERS, WORDING_COLUMNS } from "./columns.js";
import { channelIn } from "./further-arms.js";
import {
  type ArmDesign,
  AS_RUN_KEY,
  type LoggedRow,
  type LoggedTask,
  type RunLog,
  type Trial,
  tasksIn,
} from "./system-log.js";

const NUMBERS = Object.entries(TRIAL_NUMBERS);

const isTwin = ({ cells }: LoggedRow): boolean => cells.twin !== undefined;
const claimsOf = ({ claims = [] }: Trial): LoggedRow[] => claims.filter(({ cells }) => cells.claim !== undefined);

/** The options that a trial's rows name. */
export function optionsIn({ trials = [], answers = [], claims = [] }: Trial): Set<string> {
  const names = new Set<string>();
  for (const { cells, p } of [...trials, ...answers, ...claims]) {
    for (const name of [cells.truth, cells.answer, cells.first, cells.final, cells.option, ...(p?.keys() ?? [])])
      if (name !== undefined && name !== ABSTAINED) names.add(name as string);
  }
  return names;
}

/** The rows that a run's records need. A task with fewer readings than the fullest leaves blanks. */
interface Shape {
  readonly layout: Layout;
  /** Per agent, its first row of claims; and last, that of the twins. */
  readonly firstRows: readonly number[];
}

function shapeOf(run: RunLog, design: ArmDesign, roster: readonly string[] | undefined): Shape {
  const slots = new Map<string, number>();
  const [named, topics, channels] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const [difficulties, entries] = [new Set<unknown>(), new Set<unknown>()];
  let [twins, pairs, options] = [0, 1, 2];
  for (const task of tasksIn(run)) {
    for (const [key, trial] of task) {
      const held = new Map<string, number>();
      for (const row of claimsOf(trial)) {
        const agent = row.cells.agent as string;
        named.add(agent);
        if (!isTwin(row)) held.set(agent, (held.get(agent) ?? 0) + 1);
        if (entries.size < 2 && row.cells.entry !== undefined) entries.add(row.cells.entry);
      }
      for (const [agent, count] of held) slots.set(agent, Math.max(count, slots.get(agent) ?? 0));
      for (const { cells } of trial.answers ?? []) named.add(cells.agent as string);
      for (const { cells } of trial.trials ?? []) {
        if (cells.topic !== undefined) topics.add(cells.topic as string);
        if (difficulties.size < 2 && cells.difficulty !== undefined) difficulties.add(cells.difficulty);
      }
      twins = Math.max(twins, Math.ceil(claimsOf(trial).filter(isTwin).length / 2));
      pairs = Math.max(pairs, trial.sentinels?.length ?? 0);
      if (key === AS_RUN_KEY) options = Math.max(options, optionsIn(trial).size);
      const channel = channelIn(key.split("\n")[0]);
      if (channel !== undefined) channels.add(channel);
    }
  }
  const agents = roster ?? [...named].sort(byName);
  const firstRows = [0];
  for (const [k, agent] of agents.entries()) firstRows.push(firstRows[k] + (slots.get(agent) ?? 0));
  const asRun = tasksIn(run).flatMap((task) => task.get(AS_RUN_KEY) ?? []);
  const layout: Layout = {
    agents,
    options: design.options ?? options,
    guess: guessIn(asRun, design.options ?? options),
    domains: topics.size > 0 ? [...topics].sort(byName) : ["general"],
    difficulty: difficulties.size > 1 ? "log" : null,
    features: entries.size > 1 ? ["entry"] : [],
    readings: firstRows[agents.length] + 2 * twins,
    twins,
    // Where the design is unknown, the layout is one under which a condition asks for values, and so learns of the gap.
    rounds: design.rounds ?? Math.max(2, ...[...run.keys()].map((round) => round + 1)),
    gates: design.gates ?? [...STAGES.keys()],
    turns: 2,
    families: agents,
    languages: [],
    sourceTypes: [],
    // Every mechanism and repair is taken to be possible. Whether it was tried shows in the trials.
    mechanisms: { sentinels: pairs, dormancy: true },
    reporters: [],
    vetoers: [-1],
    proposers: [],
    worstLoss: Number.POSITIVE_INFINITY,
    channels: [...channels],
    readsClaims: design.readsClaims ?? true,
    oracle: false,
    ...(design.panel && { panel: true }),
  };
  return { layout, firstRows };
}

/**
 * Turns one run's rows into the records that a simulation would have given. A number that was not written down is NaN,
 * and any other such cell gets a placeholder, so a metric may be read only where its `Inputs` are there.
 */
export class Rebuilder {
  readonly layout: Layout;
  private readonly firstRows: readonly number[];
  private readonly record: TaskRecord;
  private readonly spare: TaskRecord;
  /** Stands for a replay that the metric does not read. Its loss is NaN. */
  private readonly unplayed: TaskRecord;
  private readonly origins = new Map<string, number>();
  private options: string[] = [];

  constructor(run: RunLog, design: ArmDesign, roster: readonly string[] | undefined) {
    ({ layout: this.layout, firstRows: this.firstRows } = shapeOf(run, design, roster));
    [this.record, this.spare] = [emptyRecord(this.layout), emptyRecord(this.layout)];
    this.unplayed = this.fill(emptyRecord(this.layout), {});
  }

  /** The task as run. The record is reused. */
  asRun(task: LoggedTask): TaskRecord {
    const trial = task.get(AS_RUN_KEY) ?? {};
    this.origins.clear();
    this.options = [...optionsIn(trial)].sort(byName);
    return this.fill(this.record, trial);
  }

  /** The task last given to `asRun`, in a further arm. */
  replay(trial: Trial | undefined): TaskRecord {
    return trial ? this.fill(this.spare, trial) : this.unplayed;
  }

  private option(name: unknown): number {
    return name === ABSTAINED ? NO_ANSWER : Math.max(0, this.options.indexOf(name as string));
  }

  private fill(record: TaskRecord, trial: Trial): TaskRecord {
    const { cells = {}, p } = trial.trials?.[0] ?? {};
    for (const [name, { set }] of NUMBERS) set(record, (cells[name] as number) ?? Number.NaN);
    if (this.layout.difficulty === null || Number.isNaN(record.difficulty)) record.difficulty = 0;
    record.truth = this.option(cells.truth);
    record.answer = this.option(cells.answer);
    record.domain = Math.max(0, this.layout.domains.indexOf(cells.topic as string));
    for (let k = 0; k < this.layout.options; k++) record.probabilities[k] = p?.get(this.options[k]) ?? 0;
    this.fillAnswers(record, trial.answers ?? []);
    this.fillClaims(record, claimsOf(trial));
    const pairs = trial.sentinels ?? [];
    const { sentinels } = record;
    sentinels.pairs = pairs.length;
    sentinels.recognised = pairs.reduce((sum, pair) => sum + Number(pair.cells.recognised), 0);
    sentinels.passed.set(pairs.flatMap((pair) => [Number(pair.cells.soundPassed), Number(pair.cells.falsePassed)]));
    return record;
  }

  private fillAnswers(record: TaskRecord, rows: readonly LoggedRow[]): void {
    const { agents, options } = this.layout;
    record.asked.fill(0);
    record.firstStances.fill(NO_ANSWER);
    record.finalStances.fill(NO_ANSWER);
    for (const { cells, p } of rows) {
      const agent = agents.indexOf(cells.agent as string);
      record.asked[agent] = 1;
      record.firstStances[agent] = this.option(cells.first);
      record.finalStances[agent] = this.option(cells.final);
      for (let k = 0; k < options; k++)
        record.firstBeliefs[agent * options + k] = Math.log(p?.get(this.options[k]) ?? 0);
    }
    record.finalVotes.count(record.finalStances);
  }

  private fillClaims({ claims }: TaskRecord, rows: readonly LoggedRow[]): void {
    const { firstRows, layout, origins } = this;
    const twinsAt = layout.agents.length;
    for (const flags of [claims.voiced, claims.unique, claims.sound, claims.passed, claims.read]) flags.fill(0);
    claims.source.fill(-1);
    claims.twin.fill(0, firstRows[twinsAt]);
    for (let agent = 0; agent < twinsAt; agent++) claims.author.fill(agent, firstRows[agent], firstRows[agent + 1]);
    const next = [...firstRows];
    for (const logged of rows) {
      const { cells } = logged;
      const agent = layout.agents.indexOf(cells.agent as string);
      const row = next[isTwin(logged) ? twinsAt : agent]++;
      const origin = (cells.origin as string | undefined) ?? `\n${cells.agent}\n${cells.claim}`;
      if (!origins.has(origin)) origins.set(origin, origins.size);
      claims.author[row] = agent;
      claims.source[row] = origins.get(origin) as number;
      claims.option[row] = this.option(cells.option);
      claims.weight[row] = cells.excludes ? -1 : 1;
      for (const name of ["sound", "unique", "voiced", "passed", "read"] as const)
        claims[name][row] = Number(cells[name] ?? 0);
      if (layout.features.length > 0) claims.features[row] = Number(cells.entry);
      for (let k = 0; k < WORDING; k++) claims.wording[row * WORDING + k] = Number(cells[WORDING_COLUMNS[k]]);
    }
    for (let row = 0; row < layout.readings; row++)
      claims.origin[row] = claims.source[row] < 0 ? row : claims.source.indexOf(claims.source[row]);
  }
}
