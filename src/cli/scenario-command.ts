import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../kernel/input-error.js";
import type { StudyOptions } from "../study/session.js";
import { withProgress } from "./progress.js";

export interface ScenarioFlags {
  set?: string[];
  seed?: number | string;
  replicates?: number;
  workers?: number;
  out?: string;
  module?: string[];
  json?: boolean;
}

export function wholeNumber(text: string): number {
  if (text.trim() === "" || !Number.isInteger(Number(text)))
    throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** A command that reads a scenario. */
export function scenarioCommand(program: Command, name: string, description: string, example: string): Command {
  const command = program.command(name).description(description);
  return withScenarioOptions(
    command.argument("<scenario>", "a YAML or JSON file, or a shipped scenario's name"),
    example,
  );
}

export function withScenarioOptions(command: Command, example: string): Command {
  return command
    .option("--set <path=value>", "override a scenario key; the value is YAML (repeatable)", collect)
    .option("--seed <seed>", "override the seed", (text) => (/^-?\d+$/.test(text) ? Number(text) : text))
    .option("--replicates <count>", "override the number of replicates", wholeNumber)
    .option("--module <file>", "load extensions from a module (repeatable)", collect)
    .option("--json", "print JSON")
    .addHelpText("after", `\nExample:\n  dissensus ${command.name()} ${example}`);
}

/** A command that simulates a scenario on workers. */
export function studyCommand(program: Command, name: string, description: string, example: string): Command {
  return scenarioCommand(program, name, description, example)
    .option("--workers <count>", "threads (default: all cores)", wholeNumber)
    .option("--out <folder>", "store the results there");
}

/** Calls a study with the flags as its options, and prints what it returns. */
export async function perform<Result>(
  { set = [], module: modules, seed, replicates, workers, out, json }: ScenarioFlags,
  study: (options: StudyOptions) => Promise<Result>,
  text: (result: Result) => string,
): Promise<Result> {
  const options = { set: await parseOverrides(set), modules, seed, replicates, workers, out };
  const result = await withProgress((onProgress) => study({ ...options, onProgress }));
  process.stdout.write(`${json ? JSON.stringify(result) : text(result)}\n`);
  return result;
}

async function parseOverrides(settings: readonly string[]): Promise<Record<string, unknown>> {
  const { parse } = await import("yaml");
  const entries = settings.map((setting) => {
    const [, path, value] = /^([^=]+)=(.+)$/s.exec(setting) ?? [];
    if (!path) throw new InputError(`--set ${setting}: write it as path=value`);
    try {
      return [path.trim(), parse(value, { prettyErrors: false, stringKeys: true })];
    } catch (error) {
      throw new InputError(`--set ${setting}: ${(error as Error).message}`);
    }
  });
  return Object.fromEntries(entries);
}
