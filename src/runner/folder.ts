import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { InputError } from "../kernel/input-error.js";
import { jsonPieces } from "../kernel/json-pieces.js";
import { batchesOf, type Rows } from "../kernel/rows.js";
import { sha256 } from "./code-hash.js";
import { appendRecord, type JobKey, type JobRecord, JournalReader } from "./journal.js";
import { Lock } from "./lock.js";
import { difference, MANIFEST, type Manifest, manifestOf, type RunIdentity, readManifest, sealOf } from "./manifest.js";
import { checkWritable } from "./new-file.js";
import { EXTRA, isUnused, LOCK, openFolder, RESULT, readExtra, scenarioFile, storedYaml } from "./read-folder.js";
import { isWhole, JOURNAL, readShardNote, SHARD } from "./shard-folders.js";
import { isFull, writeFailure } from "./stopped.js";
import { type OpenTable, openCsv, samplesOf, type TableFile, type TableRow } from "./table-file.js";

/** The folder that `--out` names. Files take their final names only when they are whole. */
export class ResultFolder {
  /** The tables that are being written, by file name. */
  private readonly tables = new Map<string, TableFile>();
  private lock: Lock | undefined;
  /** The journal of an earlier attempt, until all its records have been read back. */
  private earlier: JournalReader | undefined;
  private records = 0;
  /** The files that this call began the folder with, if it was empty. */
  private founding: string[] = [];

  private constructor(
    readonly path: string,
    private readonly manifest: Manifest,
    private readonly openTable: OpenTable,
  ) {}

  /** Claims the folder for this run, or refuses it if it holds anything else or is in use. */
  static async claim(
    path: string,
    identity: RunIdentity,
    onNotice: (message: string) => void,
    openTable = openCsv,
  ): Promise<ResultFolder> {
    const folder = new ResultFolder(path, manifestOf(identity), openTable);
    try {
      await folder.open(identity, onNotice);
      return folder;
    } catch (error) {
      await folder.release();
      if (isFull(error)) throw writeFailure(error, path);
      throw new InputError(`cannot write results to ${path}: ${(error as Error).message}`);
    }
  }

  /**
   * Makes the checks of `claim`, apart from taking the lock, and writes nothing. Says how far the run has come there.
   */
  static look(path: string, identity: RunIdentity): "new" | "begun" | "finished" {
    const folder = new ResultFolder(path, manifestOf(identity), openCsv);
    try {
      checkWritable(path);
      if (!existsSync(path)) return "new";
      return folder.inspect() ? "finished" : existsSync(folder.file(MANIFEST)) ? "begun" : "new";
    } catch (error) {
      throw new InputError(`cannot write results to ${path}: ${(error as Error).message}`);
    }
  }

  /** The stored result, if an earlier call finished this run. */
  finished(): { result: Record<string, unknown>; extra?: unknown } | undefined {
    if (this.lock) return undefined;
    if (this.manifest.shard) return { result: { jobs: readShardNote(this.path).jobs } };
    return { result: openFolder(this.path).result, extra: readExtra(this.path) };
  }

  keyOf(position: string, job: unknown): JobKey {
    return { position, hash: sha256(JSON.stringify(job)) };
  }

  /** The job's record, if an earlier attempt came this far. Jobs must be asked for in the order of the run. */
  recall({ position, hash }: JobKey): JobRecord | undefined {
    const { earlier } = this;
    if (!earlier) return undefined;
    const record = earlier.next;
    if (!record) {
      this.writing(() => earlier.trim());
      this.earlier = undefined;
      return undefined;
    }
    if (record.position !== position || record.hash !== hash) {
      throw new InputError(`${earlier.path} holds jobs of another run. Choose another folder`);
    }
    earlier.advance();
    this.records++;
    return record;
  }

  record(record: JobRecord): void {
    this.checkLock();
    this.writing(() => appendRecord(this.file(JOURNAL), record));
    this.records++;
  }

  /** Adds rows to a table, whose columns are those of the first rows given. */
  append(table: string, rows: Rows<object>): void {
    if (rows.length === 0) return;
    const name = `${table}.${this.manifest.options?.tables ?? "csv"}`;
    this.writing(() => {
      const all = rows as Rows<TableRow>;
      const file = this.tables.get(name) ?? this.openTable(this.file(`${name}.part`), samplesOf(all));
      this.tables.set(name, file);
      for (const batch of batchesOf(all)) file.append(batch);
    });
  }

  write(name: string, text: string): void {
    if (existsSync(this.file(name)) && readFileSync(this.file(name), "utf8") !== text) {
      throw new InputError(`${this.file(name)} has been edited, and is not overwritten. Move or remove it`);
    }
    this.writing(() => this.put(name, text));
  }

  /** Writes `result.json`, whose presence marks the run as complete. */
  finish(result: object, extra?: object): void {
    this.checkLock();
    this.writing(() => {
      for (const [name, table] of this.tables) {
        table.close();
        this.publish(name);
      }
      if (extra) this.put(EXTRA, `${JSON.stringify(extra)}\n`);
      // The result is hashed as it is written, and gets its name only after the manifest has its seal.
      const seal = sealOf(this.manifest, writingLine(this.file(`${RESULT}.part`), jsonPieces(result)), extra);
      this.putManifest({ ...this.manifest, seal });
      this.publish(RESULT);
      rmSync(this.file(JOURNAL));
    });
  }

  /** A shard's journal is its result. Returns the number of its jobs. */
  finishShard(call: unknown): number {
    this.checkLock();
    this.writing(() => {
      flush(this.file(JOURNAL));
      this.put(SHARD, storedYaml({ jobs: this.records, call }));
    });
    return this.records;
  }

  /** Gives up the lock and deletes unfinished tables, which a resumed run writes again from the journal. */
  async release(): Promise<void> {
    if (this.lock?.held) {
      for (const name of [...this.tables.keys(), RESULT]) rmSync(this.file(`${name}.part`), { force: true });
    }
    await this.lock?.release();
  }

  /** After bad input: frees a folder in which nothing was ever done, so that the corrected command can have it. */
  vacate(): void {
    if (this.records > 0 || !this.lock?.held) return;
    for (const name of this.founding) rmSync(this.file(name), { force: true });
  }

  /** Throws if another process has taken the folder over. */
  checkLock(): void {
    if (!this.lock?.held) throw new Error(`this run has lost its lock on ${this.path}, and stops writing there`);
  }

  private async open({ scenario, others = [] }: RunIdentity, onNotice: (message: string) => void): Promise<void> {
    const { shard } = this.manifest;
    mkdirSync(this.path, { recursive: true });
    // A finished folder is only read, unless a kill in the last moment left something to clear away.
    const leftovers = shard ? [LOCK] : [LOCK, JOURNAL];
    if (this.inspect() && !leftovers.some((name) => existsSync(this.file(name)))) return;
    this.lock = await Lock.take(this.file(LOCK), onNotice);
    if (this.inspect()) {
      if (!shard) rmSync(this.file(JOURNAL), { force: true });
      await this.lock.release();
      this.lock = undefined;
      return;
    }
    const scenarios = [scenario, ...others];
    const names = scenarios.map((_, k) => scenarioFile(k));
    if (!existsSync(this.file(MANIFEST))) {
      this.putManifest(this.manifest);
      this.founding = [JOURNAL, ...names, MANIFEST];
    }
    for (const [k, name] of names.entries()) this.write(name, storedYaml(scenarios[k]));
    if (shard) rmSync(this.file(SHARD), { force: true });
    writeFileSync(this.file(JOURNAL), "", { flag: "a" });
    this.earlier = new JournalReader(this.file(JOURNAL));
    if (this.earlier.next) onNotice(`resuming the run in ${this.path}`);
  }

  /** Refuses what is not this run's, and says whether the run is finished. */
  private inspect(): boolean {
    const names = readdirSync(this.path);
    if (!names.includes(MANIFEST)) {
      if (isUnused(names)) return false;
      throw new Error("it is not empty, and is not a result folder");
    }
    const other = difference(readManifest(this.path), this.manifest);
    if (other) throw new Error(`it holds another run (${other})`);
    return this.manifest.shard ? names.includes(SHARD) && isWhole(this.path) : names.includes(RESULT);
  }

  private writing(action: () => void): void {
    try {
      action();
    } catch (error) {
      throw writeFailure(error, this.path);
    }
  }

  private putManifest(manifest: Manifest): void {
    this.put(MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`);
  }

  private put(name: string, text: string): void {
    writeFileSync(this.file(`${name}.part`), text);
    this.publish(name);
  }

  private publish(name: string): void {
    flush(this.file(`${name}.part`));
    renameSync(this.file(`${name}.part`), this.file(name));
  }

  private file(name: string): string {
    return join(this.path, name);
  }
}

/** Passes the pieces on, and writes them to a new file as one line. */
function* writingLine(path: string, pieces: Iterable<string>): Generator<string> {
  writeFileSync(path, "");
  for (const piece of pieces) {
    appendFileSync(path, piece);
    yield piece;
  }
  appendFileSync(path, "\n");
}

/** Forces a file to disk, so that a power cut cannot leave its final name on content that was never written. */
function flush(path: string): void {
  writeFileSync(path, "", { flag: "r+", flush: true });
}
