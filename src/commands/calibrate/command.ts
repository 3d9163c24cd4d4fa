import { type PlainCommand, tablesNamed } from "../definition.js";
import { stored } from "../options.js";
import { wholeNumber } from "../parsers.js";
import { LOG_OPTIONS, MODULES, SCENARIO, SCRIPTS_ONLY, SET, WORKERS } from "../shared-options.js";
import { withPiped } from "../standard-input.js";
import type { CalibrateOptions, Calibration } from "./calibrate.js";
import type { CalibrationCall } from "./store.js";

export const calibrate: PlainCommand<"calibrate", string | readonly string[], CalibrateOptions, Calibration> = {
  name: "calibrate",
  summary: "a scenario fitted to a real log",
  arguments: [["<log...>", "answer logs, claim logs, or both, or folders of them"]],
  examples: ["dissensus calibrate pilot.csv --design study-2-transmission --out study.yaml"],
  options: {
    ...LOG_OPTIONS,
    cluster: stored("--cluster <column>", "items that share a value of this column were sampled together"),
    out: { flag: "--out <file>", help: "write the scenario to this new file" },
    results: { flag: "--results <folder>", help: "store the fit and the scenario there, for report" },
    design: {
      ...stored("--design <scenario>", `a study to lay over the fitted scenario: ${SCENARIO[1]}`),
      convert: withPiped,
    },
    set: { ...SET, help: "override a key of the design; the value is YAML (repeatable)" },
    lift: stored(
      "--lift",
      "let the design's evidence or update rules change the pilot's accuracy (default: preserve it)",
    ),
    modules: { ...MODULES, help: "load the design's extensions from a module (repeatable)" },
    draws: stored("--draws <count>", "bootstrap refits, for intervals and assurance (default: 40)", wholeNumber),
    correlation: {
      flag: "--correlation <form>",
      help: "the form of the correlation (default: families if the log has them, else one)",
      choices: ["one", "families", "matrix"],
      stored: true,
    },
    domains: stored("--no-domains", "give each agent one accuracy, even where the log's domains differ"),
    options: stored("--options <count>", "answers a task allows (default: the labels in the log)", wholeNumber),
    turn: stored("--turn <index>", "the turn at which agents answered alone (default: 0)", wholeNumber),
    workers: WORKERS,
    onProgress: SCRIPTS_ONLY,
    signal: SCRIPTS_ONLY,
  },
  run: async (logs, options) => (await import("./calibrate.js")).calibrate(logs, options),
  tables: tablesNamed("agents", "parameters", "fit", "turns", "heldOut", "subPanels"),
  caveats: ({ quality, notes }) => [...(quality ? [quality.summary] : []), ...notes.map((note) => `note: ${note}`)],
  presentation: () => import("./present.js"),
  report: {
    lists: ["agents", "parameters", "fit", "subPanels", "notes"],
    call({ manifest: { options: recorded = {} } }) {
      const { logs, design, ...options } = recorded.call as CalibrationCall;
      const inline = typeof design === "object";
      return {
        arguments: logs,
        options: { ...options, design: inline ? "design.yaml" : design },
        needs: [logs.length > 1 ? "the logs" : "the log", ...(inline ? ["the design as design.yaml"] : [])],
      };
    },
  },
};
