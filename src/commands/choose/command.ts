import { InputError } from "../../kernel/input-error.js";
import { type PlainCommand, tablesNamed } from "../definition.js";
import { stored } from "../options.js";
import { commaSeparated, realNumber, wholeNumber } from "../parsers.js";
import { LOG_OPTIONS, SCENARIO_OPTIONS, SCRIPTS_ONLY, WORKERS } from "../shared-options.js";
import type { Choice, ChooseInput, ChooseOptions } from "./choose.js";
import type { ChooseCall } from "./store.js";

/** A model's name may itself hold an equals sign. */
function price(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, name, value] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  if (!name) throw new InputError("Write it as NAME=PRICE.");
  if (Object.hasOwn(earlier, name.trim())) throw new InputError("That agent has a price already.");
  return { ...earlier, [name.trim()]: realNumber(value) };
}

const { set, seed, modules } = SCENARIO_OPTIONS;

export const choose: PlainCommand<"choose", ChooseInput, ChooseOptions, Choice> = {
  name: "choose",
  summary: "which agents, and which way of combining them, for a budget",
  arguments: [["<input...>", "answer logs or folders of them, or one scenario (- for standard input)"]],
  takesScenario: true,
  examples: [
    "dissensus choose pilot.csv --price large=8 --budget 5 --out choice",
    "dissensus choose jury --target 0.8",
  ],
  options: {
    prices: stored("--price <name=price>", "what one call of an agent, group or family costs (repeatable)", price),
    budget: stored("--budget <cost>", "the most that a task may cost on average", realNumber),
    target: stored("--target <accuracy>", "choose the cheapest design that reaches this accuracy", realNumber),
    protocols: stored(
      "--protocols <names>",
      "try only these, of single,majority,weighted,dawid-skene,cascade,discussion",
      commaSeparated,
    ),
    out: { flag: "--out <folder>", help: "store the designs there, with a scenario of the chosen one" },
    ...LOG_OPTIONS,
    cluster: stored("--cluster <column>", "items that share a value of this column were sampled together"),
    turn: stored("--turn <index>", "the turn at which agents answered alone (default: 0)", wholeNumber),
    set,
    seed,
    modules,
    workers: WORKERS,
    onProgress: SCRIPTS_ONLY,
    signal: SCRIPTS_ONLY,
  },
  run: async (input, options) => (await import("./choose.js")).choose(input, options),
  tables: tablesNamed("designs"),
  caveats: ({ notes }) => notes.map((note) => `note: ${note}`),
  presentation: () => import("./present.js"),
  report: {
    lists: ["designs", "notes"],
    call({ manifest: { options: recorded = {} } }) {
      const { input, ...options } = recorded.call as ChooseCall;
      const needs =
        input.length > 0 ? "the log or scenario that it names" : "the scenario that was given, as world.yaml";
      return { arguments: input.length > 0 ? input : ["world.yaml"], options, needs: [needs] };
    },
  },
};
