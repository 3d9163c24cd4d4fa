import { type Command, InvalidArgumentError } from "commander";
import { calibrationText } from "../report/calibration.js";
import type { CalibrateOptions } from "../study/calibrate.js";
import { collect, perform, wholeNumber } from "./scenario-command.js";

interface Flags extends Pick<CalibrateOptions, "options" | "turn" | "out" | "workers" | "lift" | "draws"> {
  design?: string;
  set?: string[];
  module?: string[];
  column?: Record<string, string>;
  abstention?: string[];
  json?: boolean;
}

function mapping(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, role, heading] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!role) throw new InvalidArgumentError("Write it as column=heading, as in agent=model.");
  return { ...earlier, [role.trim()]: heading.trim() };
}

export function addCalibrate(program: Command): void {
  program
    .command("calibrate")
    .description("a scenario fitted to a real log")
    .argument("<log...>", "CSV files with the columns item, agent, answer and truth")
    .option("--out <file>", "write the scenario to this new file")
    .option("--design <scenario>", "a study to lay over the fitted world: a file, or a shipped scenario's name")
    .option("--set <path=value>", "override a key of the design; the value is YAML (repeatable)", collect)
    .option("--lift", "let the design's readings add to the pilot's accuracy (default: preserve it)")
    .option("--module <file>", "load the design's extensions from a module (repeatable)", collect)
    .option("--draws <count>", "bootstrap refits, for assurance (default: 40)", wholeNumber)
    .option("--column <column=heading>", "your heading for a column (repeatable)", mapping)
    .option("--abstention <label>", "an answer that means none was given (repeatable)", collect)
    .option("--options <count>", "answers a task allows (default: the labels in the log)", wholeNumber)
    .option("--turn <index>", "the turn at which agents answered alone (default: 0)", wholeNumber)
    .option("--workers <count>", "threads (default: all cores)", wholeNumber)
    .option("--json", "print JSON")
    .addHelpText("after", "\nExample:\n  dissensus calibrate pilot.csv --design study-2-transmission --out study.yaml")
    .action(async (logs: string[], flags: Flags) => {
      const { calibrate } = await import("../study/calibrate.js");
      const { column: columns, abstention: abstentions, options, turn, design, lift, draws } = flags;
      await perform(
        flags,
        (shared) => calibrate(logs, { ...shared, columns, abstentions, options, turn, design, lift, draws }),
        (result) => calibrationText(result, flags.out),
      );
    });
}
