import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { type AnyCommand, type CommandResult, execute, isStudy, simulates } from "../commands/definition.js";
import { InputError } from "../kernel/input-error.js";
import { jsonPieces } from "../kernel/json-pieces.js";
import { counted } from "../report/format.js";
import { printable, textPieces } from "../report/text.js";
import type { StudyOptions } from "../session/options.js";
import { interruptibly } from "./interrupt.js";
import { checkJunit, writeJunit } from "./junit.js";
import { withProgress } from "./progress.js";

const WRITE_LENGTH = 1 << 16;

/** The flags that choose how a command is run and printed. */
interface Mode {
  readonly shard?: string;
  readonly dryRun?: boolean;
  readonly junit?: string;
  readonly json?: boolean;
  readonly csv?: string;
}

/** Does a command, one shard of it or its dry run, and prints the result. */
export async function perform(command: AnyCommand, subject: unknown, given: StudyOptions, mode: Mode): Promise<void> {
  const { shard, junit, json } = mode;
  if (junit && shard !== undefined) throw new InputError("a shard has no verdicts: give --junit to merge");
  if (junit && "map" in given && given.map) throw new InputError("a map expects no verdict, so it has no JUnit report");
  if (junit) checkJunit(junit);
  const options = { ...given, onNotice: (message: string) => console.error(printable(message)) };
  if (mode.dryRun && simulates(command)) {
    const { dryRunOf } = await import("../commands/dry-run/dry-run.js");
    const { present } = await import("../commands/dry-run/present.js");
    const estimate = await dryRunOf(command, subject, options, shard);
    await print(json ? jsonPieces(estimate) : textPieces(present(estimate)));
  } else if (shard !== undefined && isStudy(command)) {
    const { runShard } = await import("../commands/study.js");
    const result = await supervised(command, options, (own) => runShard(command, subject, own, shard));
    const { jobs, shards, out } = result;
    const line = `Shard ${shard} is finished, with ${counted(jobs, "job")} in ${out}. Give all ${shards} folders to merge.`;
    await print(json ? jsonPieces(result) : [printable(line)]);
  } else if ("farewell" in command && command.farewell) {
    const stop = new AbortController();
    for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort());
    console.error(command.farewell(await command.run(subject, { ...options, signal: stop.signal })));
  } else {
    const result = await supervised(command, options, (own) => execute(command, subject, own));
    await conclude(("delegate" in command && command.delegate?.(result.rows)) || result, options, mode);
  }
}

/** Shows the progress of work that reports it, and lets work that writes as it goes clear up after an interrupt. */
function supervised<Result>(
  { options: table }: AnyCommand,
  options: StudyOptions,
  work: (options: StudyOptions) => Promise<Result>,
): Promise<Result> {
  if (!table.onProgress) return work(options);
  const watched = (signal?: AbortSignal): Promise<Result> =>
    withProgress((onProgress) => work({ ...options, onProgress, signal }));
  const aftermath = options.out !== undefined && table.out.ifInterrupted?.(options.out);
  return aftermath ? interruptibly(aftermath, watched) : watched();
}

async function conclude(
  { command, rows, setups }: CommandResult,
  options: object,
  { json, csv, junit }: Mode,
): Promise<void> {
  if (json) await print(jsonPieces(rows));
  else if (csv !== undefined) {
    const pieces = (await import("./csv.js")).csvPieces({ command, rows }, csv);
    if (pieces) await print(pieces);
  } else if (command.presentation) {
    const [{ present }, { labelsOf }] = await Promise.all([command.presentation(), import("../report/labels.js")]);
    await print(textPieces(present(rows, labelsOf(setups), undefined, options)));
  }
  if (junit && command.junit) writeJunit(junit, await command.junit(rows));
  else if (junit) console.error("no JUnit file was written: these are not the shards of a check");
  if (command.failed?.(rows)) process.exitCode = 1;
}

/** Prints the pieces as one text with a line's end, and takes no more of them than the reader is ready for. */
async function print(pieces: Iterable<string>): Promise<void> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < WRITE_LENGTH) continue;
    if (!write(text)) await once(process.stdout, "drain");
    text = "";
  }
  write(`${text}\n`);
}

/** A file is written directly, since Node's stream ignores a short write and a full disk would go unnoticed. */
function write(text: string): boolean {
  if (!fstatSync(process.stdout.fd).isFile()) return process.stdout.write(text);
  writeFileSync(process.stdout.fd, text);
  return true;
}
