import type { PlainCommand } from "../definition.js";
import { assignment, collect } from "../parsers.js";
import type { Report, ReportOptions } from "./report.js";

export const report: PlainCommand<"report", string, ReportOptions, Report> = {
  name: "report",
  summary: "one self-contained HTML page, and its figures as SVG",
  arguments: [["<folder>", "a finished result folder, into which they are written"]],
  examples: ["dissensus half-life gamed-gates --out results && dissensus report results"],
  options: {
    metrics: {
      flag: "--metric <name>",
      help: "draw this metric, in place of the usual ones (repeatable)",
      parse: collect,
    },
    across: { flag: "--across <path>", help: "put this swept path on the horizontal axis" },
    labels: {
      flag: "--label <name=text>",
      help: "your own words for a path or a metric, the page's title, or figure-1 and so on (repeatable)",
      parse: (text, earlier: object = {}) => ({ ...earlier, ...Object.fromEntries([assignment(text, "name=text")]) }),
    },
  },
  run: async (folder, options) => (await import("./report.js")).report(folder, options),
  presentation: () => import("./present.js"),
};
