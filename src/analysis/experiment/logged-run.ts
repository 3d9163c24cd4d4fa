import { remembered } from "../../kernel/remembered.js";
import { suggest } from "../../kernel/suggest.js";
import type { Intervention } from "../../records/intervention.js";
import type { Layout } from "../../records/layout.js";
import type { TaskRecord } from "../../records/task-record.js";
import { findingsOf } from "../inference/monte-carlo.js";
import { quoted } from "../logs/place.js";
import { isAbout, type Measure } from "../measures/measure.js";
import { blockEnd, plainValue, REPORTED_BLOCKS, type Where } from "../theory/observations.js";
import { byName, DESIGN_FILE, OF_VOICED, type TableName } from "./columns.js";
import { furtherArmOf } from "./further-arms.js";
import { type Inputs, inputsOf, notLoggable } from "./inputs.js";
import { Rebuilder } from "./rebuild.js";
import {
  type ArmDesign,
  AS_RUN_KEY,
  interventionsIn,
  type LoggedSystem,
  type LoggedTask,
  type RunLog,
  type SystemLog,
  type Trial,
  trialKey,
  trialsIn,
} from "./system-log.js";

/** The tasks that were left out of a metric, by cause. */
type LeftOut = Map<string, string[]>;

/** A metric's sums over the tasks that have all its inputs; or why there are none. */
export type Summed = { measure: Measure; blocks: Float64Array[]; tasks: number; leftOut: LeftOut } | { lacks: string };

export interface Reading {
  readonly value: number;
  /** What the logs lack, if that is why the value is NaN. */
  readonly lacks?: string;
  readonly leftOut?: LeftOut;
}

/** One arm of one system on one occasion, as logged. It feeds the measures as a simulated replicate does. */
export class LoggedRun {
  readonly layout: Layout;
  /** Why nothing can be read of it, if nothing can. */
  readonly lacks: string | undefined;
  /** The tasks of its fullest round. */
  readonly tasks: number;
  readonly rounds: readonly number[];
  private readonly log: SystemLog;
  private readonly run: RunLog;
  private readonly design: ArmDesign;
  private readonly rebuilder: Rebuilder;
  private readonly place: string;
  private readonly summed = new Map<string, Summed>();

  constructor(
    system: LoggedSystem,
    private readonly arm: string,
    occasion: number,
  ) {
    this.log = system.log();
    this.run = this.log.runs.get(arm)?.get(occasion) ?? new Map();
    this.design = system.arms.get(arm) ?? {};
    this.place = `the arm ${quoted(arm)}${occasion > 0 ? ` on occasion ${occasion}` : ""}`;
    const roster = this.log.members.get(arm)?.map(({ name }) => name);
    this.rebuilder = new Rebuilder(this.run, this.design, roster);
    this.layout = this.rebuilder.layout;
    this.rounds = [...this.run.keys()].sort((a, b) => a - b);
    this.tasks = Math.max(0, ...[...this.run.values()].map(({ size }) => size));
    if (this.run.size === 0) this.lacks = this.log.lacks("trials.task") ?? `${this.place} has no trials`;
    else if (!system.arms.has(arm)) this.lacks = `${DESIGN_FILE} has no row for the arm ${quoted(arm)}`;
    else if ((this.design.rounds ?? 1) > 1 && !this.log.hasRounds) this.lacks = 'the logs have no column "round"';
    else this.lacks = this.lacksColumn("design.rounds");
  }

  /** As `Observation.value`, or with `reported` as `Observation.reported`. */
  read(metric: string, where: Where, reported = false): Reading {
    const none = (lacks: string): Reading => ({ value: Number.NaN, lacks });
    const inputs = inputsOf(metric, where, this.layout);
    if (!inputs) return none(notLoggable(metric));
    const { rounds } = this.layout;
    const wanted = inputs.everyRound ? [...Array(rounds).keys()] : [where.round ?? rounds - 1];
    const parts = [];
    for (const round of wanted) {
      const part = this.sums(inputs, round, reported ? REPORTED_BLOCKS : 1);
      if ("lacks" in part) return none(part.lacks);
      parts.push(part);
    }
    const [{ measure, blocks }] = parts;
    const leftOut: LeftOut = new Map();
    for (const [cause, tasks] of parts.flatMap((part) => [...part.leftOut]))
      leftOut.set(cause, [...(leftOut.get(cause) ?? []), ...tasks]);
    const fits = (row: Where & { metric: string }): boolean => row.metric === metric && isAbout(row, where);
    const absent = none(`${this.place} has no trials that give ${metric}${describe(where)}`);
    if (reported) {
      const finding = findingsOf(measure, measure.quantities(), blocks).findLast(fits);
      return finding ? { value: finding.estimate ?? Number.NaN, leftOut } : absent;
    }
    const quantity = (inputs.everyRound ? measure.history : measure)?.quantities().findLast(fits);
    const sums = Float64Array.from(parts.flatMap((part) => [...part.blocks[0]]));
    if (!quantity) return absent;
    const value = plainValue(quantity, sums);
    // An estimator would drop this system without a word, although it is the one that did worst.
    if (Number.isNaN(value) && inputs.columns.includes("trials.loss") && this.hasInfiniteLoss())
      return none(`${this.place} has an infinite loss`);
    return { value, leftOut };
  }

  private hasInfiniteLoss(): boolean {
    return trialsIn(this.run).some((trial) => trial.trials?.[0].cells.loss === Number.POSITIVE_INFINITY);
  }

  /** One round's sums, in at most `count` blocks of tasks. */
  sums(inputs: Inputs, round: number, count: number): Summed {
    const key = JSON.stringify([inputs.measure.name, inputs.columns, inputs.further, round, count]);
    return remembered(this.summed, key, () => this.sum(inputs, round, count));
  }

  private sum(inputs: Inputs, round: number, count: number): Summed {
    const columns = [...inputs.columns, ...Object.values(inputs.further).flat()];
    const lacks = this.lacks ?? columns.map((column) => this.lacksColumn(column)).find(Boolean);
    if (lacks) return { lacks };
    const tasks = [...(this.run.get(round) ?? [])].sort(([a], [b]) => byName(a, b));
    if (tasks.length === 0) return { lacks: `${this.place} has no trials in round ${round}` };
    const measure = inputs.measure.compile({}, this.layout);
    const leftOut: LeftOut = new Map();
    // By intervention: whether any task that needs it has it.
    const tried = new Map<string, boolean>();
    const whole = tasks.filter(([name, task]) => {
      const gap = this.gapIn(task.get(AS_RUN_KEY), inputs.columns) ?? this.gapInFurther(task, measure, inputs, tried);
      if (gap) leftOut.set(gap, [...(leftOut.get(gap) ?? []), `${round} ${name}`]);
      return !gap;
    });
    // The tasks that need no such trial would otherwise be taken for the whole, and show no effect.
    const untried = [...tried].find(([, found]) => !found);
    if (untried) return { lacks: this.untried(untried[0], leftOut) };
    if (2 * whole.length <= tasks.length) return { lacks: commonest(leftOut) };

    const blocks = Array.from({ length: Math.min(count, whole.length) }, () => new Float64Array(measure.size));
    let block = 0;
    for (const [position, [, task]] of whole.entries()) {
      const record = this.rebuilder.asRun(task);
      for (const [k, intervention] of (measure.interventions?.(record) ?? []).entries())
        measure.addReplay?.(k, this.rebuilder.replay(this.trialOf(task, intervention, record, inputs)), record);
      measure.add(record, blocks[block]);
      if (position + 1 === blockEnd(block, blocks.length, whole.length)) measure.flush?.(blocks[block++]);
    }
    return { measure, blocks, tasks: whole.length, leftOut };
  }

  private untried(name: string, leftOut: LeftOut): string {
    const cause = [...leftOut.keys()].find((own) => own.includes(quoted(name)));
    if (cause?.startsWith("no trial") === false) return cause;
    const logged = interventionsIn(this.run);
    return logged.includes(name)
      ? `${this.place} has no task with all its trials of the intervention ${quoted(name)}`
      : `${this.place} has no trials with the intervention ${quoted(name)}${suggest(name, logged)}`;
  }

  private trialOf(
    task: LoggedTask,
    intervention: Intervention,
    record: TaskRecord,
    { further }: Inputs,
  ): Trial | undefined {
    const { intervention: name, target } = furtherArmOf(intervention, record, this.layout);
    return Object.hasOwn(further, name) ? task.get(trialKey(name, target)) : undefined;
  }

  private lacksColumn(column: string): string | undefined {
    const [table, name] = column.split(".");
    if (table === "design") {
      const given = this.design[name as keyof ArmDesign] !== undefined;
      return given ? undefined : `${DESIGN_FILE} does not give ${quoted(name)}`;
    }
    // Planted twins would otherwise count as their authors' own readings.
    if (table === "claims" && this.design.twins) return this.log.lacks(column) ?? this.log.lacks("claims.twin");
    if (table !== "agents" || this.log.members.has(this.arm)) return this.log.lacks(column);
    return this.log.lacks(column) ?? `agents.csv has no row for the arm ${quoted(this.arm)}`;
  }

  private gapInFurther(task: LoggedTask, measure: Measure, { further }: Inputs, tried: Map<string, boolean>) {
    if (Object.keys(further).length === 0) return undefined;
    const record = this.rebuilder.asRun(task);
    const claims = (trial?: Trial): string =>
      JSON.stringify(trial?.claims?.map(({ cells }) => [cells.agent, cells.claim]));
    let first: string | undefined;
    for (const asked of measure.interventions?.(record) ?? []) {
      const { intervention, target } = furtherArmOf(asked, record, this.layout);
      if (!Object.hasOwn(further, intervention)) continue;
      const trial = task.get(trialKey(intervention, target));
      const under = `the intervention ${quoted(intervention)}`;
      let gap = trial ? this.gapIn(trial, further[intervention], ` under ${under}`) : undefined;
      if (!trial) gap = `no trial with ${under}${target && ` on ${quoted(target)}`} in ${this.place}`;
      // What became of a claim is compared row by row, so both trials must list the same ones.
      else if (further[intervention].includes("claims.read") && claims(trial) !== claims(task.get(AS_RUN_KEY)))
        gap ??= `claims.csv lists other claims under ${under} than in ${this.place}`;
      tried.set(intervention, tried.get(intervention) || !gap);
      first ??= gap;
    }
    return first;
  }

  /** The first of these columns that a trial has no value for. */
  private gapIn(trial: Trial | undefined, columns: readonly string[], under = ""): string | undefined {
    const { agents, options, panel } = this.layout;
    for (const column of columns) {
      const table = column.slice(0, column.indexOf("."));
      if (table === "design" || table === "agents") continue;
      const name = column.slice(table.length + 1);
      const rows = trial?.[table as TableName];
      if (!rows || (table === "answers" && !panel && rows.length < agents.length))
        return `${table}.csv lacks rows for ${this.place}${under}`;
      const blank = rows.some(({ cells, p }) => {
        if (name === "p") return (p?.size ?? 0) < options;
        const exempt = table === "claims" && (cells.claim === undefined || (cells.voiced === 0 && OF_VOICED.has(name)));
        return !exempt && cells[name] === undefined;
      });
      const what = name === "p" ? "a probability for every option" : quoted(name);
      if (blank) return `${table}.csv lacks ${what} for ${this.place}${under}`;
    }
    return undefined;
  }
}

function commonest(leftOut: LeftOut): string {
  return [...leftOut].reduce((most, next) => (next[1].length > most[1].length ? next : most))[0];
}

function describe({ agent, labels = {} }: Where): string {
  const parts = Object.entries({ ...(agent !== undefined && { agent }), ...labels });
  return parts.map(([name, value]) => ` for the ${name} ${JSON.stringify(value)}`).join("");
}
