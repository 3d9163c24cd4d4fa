import type { Sums } from "../experiment/tally.js";
import { free } from "../kernel/large-arrays.js";
import { ScratchFile } from "../runner/scratch-file.js";

const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** The blocks of a cell that has too many sums for memory. A summary reads them a round at a time. */
export class SumsFile {
  private file: ScratchFile | undefined;

  /** The array must not be read afterwards. */
  store(block: Float64Array): Sums {
    this.file ??= new ScratchFile();
    const stored = new StoredSums(this.file, this.file.append(block), block.length);
    free([block]);
    return stored;
  }
}

class StoredSums implements Sums {
  constructor(
    private readonly file: ScratchFile,
    private readonly position: number,
    readonly length: number,
  ) {}

  subarray(start: number, end: number): Float64Array {
    return this.file.read(new Float64Array(end - start), this.position + BYTES * start);
  }
}
