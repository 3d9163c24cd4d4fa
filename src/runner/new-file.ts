import { randomBytes } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../kernel/input-error.js";

const DRAFT = /^(.+)\.dissensus-[0-9a-f]{8}\.part$/s;

function orRefuse<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${(error as Error).message}`);
  }
}

/** Refuses a path that is taken, or whose folder cannot be written. */
export function checkNewFile(path: string): void {
  if (orRefuse(path, () => lstatSync(path, { throwIfNoEntry: false }))) {
    throw new InputError(`${path} already exists. Remove it, or choose another name`);
  }
  orRefuse(path, () => accessSync(`${dirname(path)}/`, constants.W_OK));
}

/** A new file while it is being written. Its name is unique, so the draft of a killed process is in nobody's way. */
class Draft {
  private readonly part: string;
  private descriptor: number | undefined;

  constructor(readonly path: string) {
    this.part = `${path}.dissensus-${randomBytes(4).toString("hex")}.part`;
    this.descriptor = orRefuse(path, () => openSync(this.part, "wx"));
  }

  append(text: string): void {
    writeFileSync(this.descriptor as number, text);
  }

  /** Ends the writing, and lets go of the file. */
  release(): void {
    if (this.descriptor === undefined) return;
    fsyncSync(this.descriptor);
    closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** Gives the file its final name, and removes other drafts of it, which can no longer get that name. */
  publish(): void {
    this.release();
    checkNewFile(this.path);
    renameSync(this.part, this.path);
    const folder = dirname(this.path);
    for (const name of readdirSync(folder)) {
      if (DRAFT.exec(name)?.[1] === basename(this.path)) rmSync(join(folder, name), { force: true });
    }
  }

  /** Must be called once, whatever happens. It removes a draft that was not published. */
  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    rmSync(this.part, { force: true });
  }
}

export function writeNewFile(path: string, text: string): void {
  const draft = new Draft(path);
  try {
    draft.append(text);
    draft.publish();
  } finally {
    draft.close();
  }
}

/** New files in a folder, written piece by piece. They take their final names only when all are whole. */
export class StreamedFiles {
  private readonly drafts = new Map<string, Draft>();

  /** Refuses at once a folder that holds any of these names, or cannot be made. It is made with the first text. */
  constructor(
    private readonly folder: string,
    names: readonly string[],
  ) {
    let outermost = resolve(folder);
    while (!existsSync(dirname(outermost))) outermost = dirname(outermost);
    if (!existsSync(outermost)) checkNewFile(outermost);
    else for (const name of names) checkNewFile(join(folder, name));
  }

  /** Gives the file's final path. The header is written only before the first text. */
  append(name: string, header: string, text: string): string {
    let draft = this.drafts.get(name);
    if (!draft) {
      mkdirSync(this.folder, { recursive: true });
      draft = new Draft(join(this.folder, name));
      this.drafts.set(name, draft);
      draft.append(`${header}\n`);
    }
    draft.append(text);
    return draft.path;
  }

  /** Says that nothing more will be appended, so that thousands of folders need not hold their files open. */
  release(): void {
    for (const draft of this.drafts.values()) draft.release();
  }

  /** Lets `work` append to the files, and then publishes them all. If it fails, whatever was begun is removed. */
  static async write(all: readonly StreamedFiles[], work: () => unknown): Promise<void> {
    const drafts = (): Draft[] => all.flatMap((files) => [...files.drafts.values()]);
    try {
      await work();
      for (const { path } of drafts()) checkNewFile(path);
      for (const draft of drafts()) draft.publish();
    } finally {
      for (const draft of drafts()) draft.close();
    }
  }
}

/** Throws unless the path can be written, or made with its folders. It writes nothing. */
export function checkWritable(path: string): void {
  let nearest = resolve(path);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  // With the slash, a file that stands where a folder should is refused too.
  accessSync(existsSync(path) ? path : `${nearest}/`, constants.W_OK);
}
