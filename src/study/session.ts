import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { loadRegistry } from "../catalog/load.js";
import {
  executeJob,
  type Job,
  type JobAnswer,
  type JobInput,
  type JobKind,
  type JobResult,
} from "../experiment/jobs.js";
import { Plans } from "../experiment/plans.js";
import { InputError } from "../kernel/input-error.js";
import type { ResultFolder } from "../runner/folder.js";
import { inlineRunner, inOrder, type Runner, threadRunner } from "../runner/runner.js";
import { forgetEdited } from "../scenario/calibration-schema.js";
import { type Arm, type Cell, Design } from "../scenario/design.js";
import { loadSource, type Source } from "../scenario/load.js";
import { isTree } from "../scenario/override.js";
import type { Scenario, ScenarioInput } from "../scenario/schema.js";
import { type Row, type Tables, toTables, withPathColumns } from "./tables.js";

export interface Progress {
  /** From 0 to 1. */
  readonly share: number;
}

export interface StudyOptions {
  /** Scenario paths and their new values. `null` removes a key. */
  set?: Record<string, unknown>;
  seed?: number | string;
  replicates?: number;
  /** Threads; all cores by default. With 1, the work stays on the calling thread. */
  workers?: number;
  /** A folder for the results. Without it nothing is written. */
  out?: string;
  /** Paths or file URLs of modules whose default export is an extension, or a list of them. */
  modules?: readonly (string | URL)[];
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** A scenario object, the path of a YAML or JSON file, or a shipped scenario's name. */
export type ScenarioSource = ScenarioInput | string;

/** What one kind of study adds to the checks of its scenario. */
export interface StudyRules {
  readonly command: string;
  armsOf?(scenario: Scenario, plans: Plans): Arm[];
  /** Of each arm of each cell. */
  check?(scenario: Scenario, plans: Plans): void;
  /** Of a cell's arms together. */
  checkCell?(cell: Cell, plans: Plans): void;
  /** Of what it will derive from the cells. */
  checkDesign?(design: Design, plans: Plans): void;
}

const MOST_WORKERS = 1024;

/** One call of a study: its checked cells, its workers and its folder. */
export class Session {
  private runner: Promise<Runner<Job>> | undefined;

  private constructor(
    readonly source: Source,
    readonly design: Design,
    readonly plans: Plans,
    readonly folder: ResultFolder | undefined,
    private readonly options: StudyOptions,
    readonly moduleUrls: readonly string[],
  ) {}

  /** Checks everything, lets `study` do its work, and stops the workers whatever happens. */
  static async open<Result>(
    scenario: ScenarioSource,
    options: StudyOptions,
    rules: StudyRules,
    study: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const { workers = 1, seed, replicates, out, modules = [] } = options;
    if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
      throw new InputError(`workers must be a whole number from 1 to ${MOST_WORKERS}, not ${workers}`);
    }
    const written = sourceOf(scenario);
    const source = { ...written, input: forgetEdited(written.input) };
    const moduleUrls = modules.map((module) =>
      /^file:/.test(`${module}`) ? `${module}` : pathToFileURL(`${module}`).href,
    );
    const plans = new Plans(await loadRegistry(moduleUrls));
    const given = Object.entries({ seed, replicates }).filter(([, value]) => value !== undefined);
    const { armsOf } = rules;
    const design = new Design(source, {
      registry: plans.registry,
      set: { ...options.set, ...Object.fromEntries(given) },
      armsOf: armsOf && ((cell) => armsOf(cell, plans)),
      checkCell: (cell) => rules.checkCell?.(cell, plans),
      check(cell): void {
        plans.plan(cell);
        rules.check?.(cell, plans);
      },
    });
    rules.checkDesign?.(design, plans);
    let folder: ResultFolder | undefined;
    if (out !== undefined) {
      const { ResultFolder } = await import("../runner/folder.js");
      const { resolved } = design;
      folder = new ResultFolder(out, { command: rules.command, seed: resolved.seed, scenario: resolved, moduleUrls });
    }
    const session = new Session(source, design, plans, folder, options, moduleUrls);
    try {
      return await study(session);
    } finally {
      await (await session.runner)?.close();
    }
  }

  /** Runs one job for each item, and yields the results in the items' order. */
  async *map<Kind extends JobKind, Item extends { input: JobInput<Kind> }>(
    kind: Kind,
    items: Iterable<Item>,
  ): AsyncGenerator<[Item, JobResult<Kind>]> {
    this.runner ??= this.startRunner();
    const runner = await this.runner;
    const start = ({ input }: Item): Promise<JobAnswer> => runner.run({ kind, input }) as Promise<JobAnswer>;
    for await (const [item, answer] of inOrder(items, runner.workers > 1 ? 8 * runner.workers : 1, start)) {
      this.options.signal?.throwIfAborted();
      if ("fault" in answer) throw new InputError(answer.fault);
      yield [item, answer.result as JobResult<Kind>];
    }
  }

  progress(share: number): void {
    this.options.onProgress?.({ share });
  }

  /** Stores the result if there is a folder, and gives its lists of rows back as tables. */
  async finish<Lists extends Record<string, Row[]>>(lists: Lists, texts: object = {}): Promise<Tables<Lists>> {
    for (const [name, rows] of Object.entries(lists)) {
      this.folder?.append(
        name,
        rows.map(withPathColumns).map(({ cell: _, ...columns }) => columns),
      );
    }
    this.folder?.finish({ ...texts, ...lists });
    return toTables(lists);
  }

  private async startRunner(): Promise<Runner<Job>> {
    const { workers = availableParallelism() } = this.options;
    if (workers === 1) return inlineRunner((job) => executeJob(job, this.plans));
    return threadRunner(new URL("../worker.js", import.meta.url), { modules: this.moduleUrls }, workers);
  }
}

export function sourceOf(scenario: ScenarioSource): Source {
  if (typeof scenario === "string") return loadSource(scenario);
  if (!isTree(scenario)) throw new InputError("a scenario is an object, a file's path or a shipped scenario's name");
  return { input: scenario, lineOf: () => undefined };
}
