import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

/** A gate that tells when a worker's thread meets a mark, and there hangs if the environment says so. */
export default {
  kind: "gate",
  name: "held",
  params: (z) => ({ mark: z.number() }),
  compile({ mark }) {
    if (!isMainThread) {
      writeSync(2, `mark ${mark}\n`);
      if (process.env.HOLD === `${mark}`) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    }
    return { score: (claim) => claim.feature(0) - mark / 4 };
  },
};
