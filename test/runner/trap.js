import { statSync } from "node:fs";

// A gate that passes half of the claims. Once the journal that TRAP names has grown, its thread hangs or dies, so
// that a test can stop a run midway however fast the machine is.
const { TRAP, TRAP_DIES } = process.env;
let calls = 0;

export default {
  kind: "gate",
  name: "trap",
  compile: () => ({
    score(_, draw) {
      if (TRAP && calls++ % 100 === 0 && statSync(TRAP).size > 0) {
        if (TRAP_DIES) process.exit(3);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      }
      return draw.uniform() - 0.5;
    },
  }),
};
