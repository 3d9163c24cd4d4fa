import { basename, dirname, parse, resolve } from "node:path";
import { InputError } from "../kernel/input-error.js";

/** Whose answers a samples file holds, and to which task. Its rows say neither. */
export interface Run {
  readonly model: string;
  readonly task: string;
}

/** The harness writes MODEL/samples_TASK_DATE.jsonl. */
const HARNESS_NAME = /^samples_(.+)_\d{4}-\d\d-\d\dT[\d.:-]+$/;

export function runsOf(files: readonly string[]): Run[] {
  const stems = files.map((file) => parse(file).name);
  const tasks = stems.map((stem) => HARNESS_NAME.exec(stem)?.[1]);
  const renamed = files.filter((_, k) => tasks[k] === undefined);
  if (renamed.length > 0 && renamed.length < files.length) {
    throw new InputError(`${renamed[0]}: its task is unknown. Name it samples_TASK_DATE.jsonl, like the other files`);
  }
  // Renamed files are MODEL.jsonl, of one task, or else MODEL/TASK.jsonl.
  const byFile = renamed.length > 0 && new Set(stems).size === stems.length;
  return files.map((file, k) =>
    byFile ? { model: stems[k], task: "" } : { model: basename(dirname(resolve(file))), task: tasks[k] ?? stems[k] },
  );
}
