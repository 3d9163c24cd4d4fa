import { pairedT } from "./paired-t.js";
import type { Test } from "./test.js";
import { welchT } from "./welch-t.js";

/** The t test that fits the design. */
export const t: Test = {
  kind: "test",
  name: "t",
  compile: (params, design) => (design.paired ? pairedT : welchT).compile(params, design),
};
