import type { ScenarioSource } from "../../session/options.js";
import { type StudyCommand, tablesNamed } from "../definition.js";
import { LOGS, SCENARIO, STUDY_OPTIONS } from "../shared-options.js";
import type { CertifyOptions, CertifyResult } from "./certify.js";

export const certify: StudyCommand<"certify", ScenarioSource, CertifyOptions, CertifyResult> = {
  name: "certify",
  summary: "the six certification gates; exits 1 unless all pass",
  arguments: [SCENARIO],
  examples: ["dissensus certify certify/passes"],
  options: { ...STUDY_OPTIONS, logs: LOGS },
  plan: async (scenario, options) => (await import("./certify.js")).planCertify(scenario, options),
  shardable: true,
  counts: "case",
  tables: tablesNamed("certificates", "gates", "premises", "clauses"),
  presentation: () => import("./present.js"),
  failed: ({ certificates }) => certificates.some(({ certified }) => !certified),
  report: {
    lists: ["certificates", "gates", "premises", "clauses"],
    // The manifest knows the logs by their hash alone, so a report makes up a name for their folder.
    call: (_, usual) =>
      "logs" in usual.options
        ? { ...usual, options: { ...usual.options, logs: "logs" }, needs: [...usual.needs, "the run's logs as logs"] }
        : usual,
  },
};
