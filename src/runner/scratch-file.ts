import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const unreachable = new FinalizationRegistry<number>(closeSync);

/**
 * Bytes that are kept out of memory, in the system's temporary folder. The file loses its name at once, so its space
 * is given back when nothing refers to it any more, and however the process ends.
 */
export class ScratchFile {
  private size = 0;
  private readonly file = inTemporaryFolder(() => {
    const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
    try {
      return openSync(join(folder, "scratch"), "w+");
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  constructor() {
    unreachable.register(this, this.file);
  }

  /** Says where the bytes start. */
  append(bytes: NodeJS.ArrayBufferView): number {
    const start = this.size;
    inTemporaryFolder(() => {
      for (let done = 0; done < bytes.byteLength; ) {
        done += writeSync(this.file, bytes, done, bytes.byteLength - done, start + done);
      }
    });
    this.size += bytes.byteLength;
    return start;
  }

  /** Fills `into` with the bytes from `start` on. */
  read<View extends NodeJS.ArrayBufferView>(into: View, start: number): View {
    if (readSync(this.file, into, 0, into.byteLength, start) < into.byteLength) {
      throw new Error(`a temporary file in ${tmpdir()} was cut short`);
    }
    return into;
  }
}

function inTemporaryFolder<Result>(write: () => Result): Result {
  try {
    return write();
  } catch (cause) {
    const fault = `a result of this size is kept in ${tmpdir()}, which cannot take it (${(cause as Error).message})`;
    throw new Error(`${fault}. Set TMPDIR to a folder with room, and run the same command again`, { cause });
  }
}
