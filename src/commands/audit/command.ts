import { type PlainCommand, tablesNamed } from "../definition.js";
import { collect, seedValue } from "../parsers.js";
import { LOG_OPTIONS, SCRIPTS_ONLY } from "../shared-options.js";
import type { AuditOptions, AuditResult } from "./audit.js";

export const audit: PlainCommand<"audit", string | readonly string[], AuditOptions, AuditResult> = {
  name: "audit",
  summary: "the measures, on a real log",
  arguments: [["<log...>", "answer, claim or belief logs, folders of them, or an experiment's folder"]],
  examples: ["dissensus audit pilot.csv --by domain"],
  options: {
    ...LOG_OPTIONS,
    cluster: {
      flag: "--cluster <column>",
      help: "answer logs: allow for items that share a value of this column in every error",
    },
    by: { flag: "--by <part>", help: "answer logs: also give each part's own rows", choices: ["domain", "panel"] },
    compare: {
      flag: "--compare <A,B>",
      help: "answer logs: a paired comparison of two agents, or of vote and an agent (repeatable)",
      parse: collect,
    },
    seed: { flag: "--seed <seed>", help: "claim logs: the seed of the half-life's resamples", parse: seedValue },
    cost: {
      flag: "--cost <price>",
      help: "belief logs: the price of one more piece of evidence (default: 0.05)",
      parse: Number,
    },
    signal: SCRIPTS_ONLY,
  },
  run: async (logs, options) => (await import("./audit.js")).audit(logs, options),
  blocking: true,
  tables: tablesNamed("summary", "comparisons", "halfLife", "unavailable", "notes"),
  presentation: () => import("./present.js"),
};
