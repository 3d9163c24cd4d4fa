import { Command, InvalidArgumentError, Option } from "commander";
import { ALL_COMMANDS } from "../commands/commands.js";
import { type AnyCommand, isStudy, simulates, tablesOf } from "../commands/definition.js";
import type { OptionSpec } from "../commands/options.js";
import { withPiped } from "../commands/standard-input.js";
import { InputError } from "../kernel/input-error.js";
import { hideQueueUrls } from "../runner/queue-address.js";
import { VERSION } from "../runner/version.js";
import { perform } from "./perform.js";

/** The command line, made from the commands' definitions. */
export function createProgram(): Command {
  const program = new Command("dissensus")
    .description("Simulate groups of AI agents: what they keep, how long it lasts, and how large a study must be.")
    .version(VERSION)
    .configureOutput({ outputError: (text, write) => write(hideQueueUrls(text)) })
    .exitOverride();
  for (const definition of ALL_COMMANDS) addCommand(program, definition);
  return program;
}

function addCommand(program: Command, definition: AnyCommand): void {
  const { name, summary, examples } = definition;
  const command = program.command(name).description(summary);
  for (const [syntax, help, fallback] of definition.arguments) command.argument(syntax, help, fallback);
  const declared = Object.entries(definition.options).flatMap(([scriptName, spec]) =>
    spec.flag === undefined ? [] : [{ scriptName, spec, option: optionOf(spec.flag, spec) }],
  );
  for (const { option } of declared) command.addOption(option);
  addModeFlags(command, definition);
  command.addHelpText("after", [`\nExample${examples.length > 1 ? "s" : ""}:`, ...examples].join("\n  "));
  command.action(async () => {
    const flags = command.opts();
    const options: Record<string, unknown> = {};
    for (const { scriptName, spec, option } of declared) {
      const parsed = flags[option.attributeName()];
      const value = spec.convert ? await spec.convert(parsed as never, flags) : parsed;
      if (value !== undefined) options[scriptName] = value;
    }
    const { processedArgs } = command;
    const subject = definition.arguments.length > 1 ? processedArgs : processedArgs[0];
    const takesScenario = simulates(definition) || definition.takesScenario;
    await perform(definition, takesScenario ? await withPiped(subject) : subject, options, flags);
  });
}

/** The flags that choose how a command is run and printed, and so are no options of its function. */
function addModeFlags(command: Command, definition: AnyCommand): void {
  const delegates = "delegate" in definition;
  if (isStudy(definition)) {
    command.option("--shard <i/n>", "do part i of n, counting from 1, into --out; merge joins the parts");
  }
  if (simulates(definition)) {
    command.option(
      "--dry-run",
      "check the input, and say how many settings (cells) and tasks it has and how long they would take",
    );
  }
  if (definition.junit || delegates) {
    command.option("--junit <file>", `also write ${delegates ? "a check's" : "the"} results as JUnit XML`);
  }
  if (definition.presentation || delegates) command.option("--json", "print JSON");
  if (definition.tables || delegates) {
    const csv = new Option("--csv <table>", "print one table as CSV").conflicts(["json", "dryRun", "shard"]);
    command.addOption(delegates ? csv : csv.choices(tablesOf(definition)));
  }
}

function optionOf(flag: string, { help, parse, choices, fallback, required }: OptionSpec): Option {
  const option = new Option(flag, help).makeOptionMandatory(required === true);
  if (choices) option.choices(choices);
  if (fallback !== undefined) option.default(fallback);
  if (!parse) return option;
  return option.argParser((text, earlier) => {
    try {
      return parse(text, earlier as never);
    } catch (error) {
      // Commander then names the flag and the text that it was given.
      throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
    }
  });
}
