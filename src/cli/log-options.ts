import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS, type ReadOptions } from "../logs/read-options.js";
import { collect } from "./scenario-command.js";

export interface LogFlags extends Pick<ReadOptions, "format" | "blank" | "filter" | "scorer" | "labelsAsWritten"> {
  column?: Record<string, string>;
  abstention?: string[];
  agent?: string[];
  ignore?: string[];
  model?: string[];
}

function mapping(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, role, heading] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!role) throw new InvalidArgumentError("Write it as column=heading, as in agent=model.");
  return { ...earlier, [role.trim()]: heading.trim() };
}

/** Adds the options of every command that reads logs. */
export function withLogOptions(command: Command): Command {
  return command
    .addOption(new Option("--format <format>", "the log's format (default: told from its columns)").choices(FORMATS))
    .option("--column <column=heading>", "your heading for a column (repeatable)", mapping)
    .option("--abstention <label>", "an answer that means none was given (repeatable)", collect)
    .option("--labels-as-written", "count answers that differ from the truth only in case or number format as wrong")
    .option("--agent <heading>", "wide tables: a column that is an agent (repeatable)", collect)
    .option("--ignore <heading>", "a column to pass over (repeatable)", collect)
    .addOption(
      new Option("--blank <meaning>", "wide tables: what an empty cell means").choices(["abstention", "unasked"]),
    )
    .option("--model <name>", "harness logs: the model of each file, in order (repeatable)", collect)
    .option("--filter <name>", "lm-evaluation-harness: the filter to read")
    .option("--scorer <name>", "harness logs: the metric or scorer that says who was right");
}

export function readOptionsOf(flags: LogFlags): ReadOptions {
  const { column, abstention, format, agent, ignore, blank, model, filter, scorer, labelsAsWritten } = flags;
  return {
    columns: column,
    abstentions: abstention,
    format,
    agents: agent,
    ignore,
    blank,
    models: model,
    filter,
    scorer,
    labelsAsWritten,
  };
}
