import { type PlainCommand, tablesNamed } from "../definition.js";
import { assignment, commaSeparated, realNumber, wholeNumber } from "../parsers.js";
import { SCRIPTS_ONLY } from "../shared-options.js";
import type { AnalyzeOptions, AnalyzeResult } from "./analyze.js";

function levels(text: string, earlier: AnalyzeOptions["levels"]): AnalyzeOptions["levels"] {
  if (!text.includes("=")) return { ...earlier, [text.trim()]: [] };
  const [name, labels] = assignment(text);
  return { ...earlier, [name]: commaSeparated(labels) };
}

function contrast(text: string): AnalyzeOptions["contrast"] {
  if (!text.includes("=")) return text;
  const weights = commaSeparated(text).map((part) => assignment(part));
  return Object.fromEntries(weights.map(([arm, weight]) => [arm, realNumber(weight)]));
}

function held(text: string, earlier: AnalyzeOptions["at"]): AnalyzeOptions["at"] {
  return { ...earlier, ...Object.fromEntries(commaSeparated(text).map((part) => assignment(part))) };
}

export const analyze: PlainCommand<"analyze", string, AnalyzeOptions, AnalyzeResult> = {
  name: "analyze",
  summary: "a planned analysis on real data",
  arguments: [["<table>", "a CSV file with one observation a row"]],
  examples: [
    "dissensus analyze twins.csv --outcome passed --fixed sound,length --random task,claim",
    "dissensus analyze results.csv --outcome correct --fixed arm --pair item --test mcnemar",
  ],
  options: {
    outcome: { flag: "--outcome <column>", help: "what is explained", required: true },
    fixed: { flag: "--fixed <terms>", help: "columns and interactions, as in a,b,a:b or a*b", parse: commaSeparated },
    model: { flag: "--model <kind>", help: "linear or logistic (default: logistic if the outcome is 0 or 1)" },
    random: { flag: "--random <columns>", help: "groups that get random intercepts", parse: commaSeparated },
    cluster: { flag: "--cluster <columns>", help: "one or two groups to cluster the errors by", parse: commaSeparated },
    bootstrap: {
      flag: "--bootstrap [resamples]",
      help: "resample the clusters (default: 2000 times)",
      parse: wholeNumber,
    },
    seed: { flag: "--seed <seed>", help: "the seed of the bootstrap (default: 1)" },
    test: { flag: "--test <name>", help: "a test that power plans, on the arms that the --fixed columns make" },
    pair: { flag: "--pair <column>", help: "the item, if arms meet the same ones" },
    contrast: {
      flag: "--contrast <contrast>",
      help: "a factor, an interaction, or weights as in arm=1,other=-1",
      parse: contrast,
    },
    at: { flag: "--at <factor=level>", help: "hold a factor at one level", parse: held },
    rule: { flag: "--rule <rule>", help: "difference (default), equivalence or minimum-effect" },
    margin: { flag: "--margin <size>", help: "for equivalence and minimum-effect", parse: realNumber },
    direction: { flag: "--direction <direction>", help: "either (default), greater or less" },
    holm: { flag: "--holm", help: "add Holm's adjusted p-values" },
    levels: {
      flag: "--levels <column[=labels]>",
      help: "read a column as labels, in this order (repeatable)",
      parse: levels,
    },
    dropMissing: { flag: "--drop-missing", help: "leave out, and count, rows with a missing value" },
    decimal: { flag: "--decimal <mark>", help: "point or comma, where the file leaves it in doubt" },
    signal: SCRIPTS_ONLY,
  },
  run: async (table, options) => (await import("./analyze.js")).analyze(table, options),
  blocking: true,
  tables: tablesNamed("fixed", "random", "arms"),
  caveats: ({ warnings }) => warnings.map((warning) => `warning: ${warning}`),
  presentation: () => import("./present.js"),
};
