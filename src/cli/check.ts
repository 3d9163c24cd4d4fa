import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { InputError } from "../kernel/input-error.js";
import { checkText } from "../report/check.js";
import { junitXml } from "../report/junit.js";
import type { CheckOptions, CheckResult } from "../study/check.js";
import type { StudyOptions } from "../study/session.js";
import type { Judge } from "../theory/judge.js";
import { perform, type ScenarioFlags, wholeNumber, withScenarioOptions } from "./scenario-command.js";

type Flags = ScenarioFlags &
  Pick<CheckOptions, "studies" | "quick" | "limit" | "estimates"> & { judge?: string; junit?: string };

async function loadJudge(file: string): Promise<Judge> {
  const loaded = await import(pathToFileURL(file).href).catch((error: Error) => {
    throw new InputError(`the judge ${file} did not load: ${error.message}`);
  });
  if (typeof loaded.default === "function") return loaded.default;
  throw new InputError(`${file} must export as its default a function from evidence to a verdict`);
}

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description("death conditions and predictions, against what each scenario expects")
    .argument("[scenario...]", "files, folders, or shipped scenarios' names");
  withScenarioOptions(command, "death --quick")
    .option("--workers <count>", "threads (default: all cores)", wholeNumber)
    .option("--studies <count>", "repeat each study, and test the rates of its verdicts", wholeNumber)
    .option("--quick", "just enough repeats for that test to reject a broken rule")
    .option("--limit <factor>", "one study this many times as large, for the world's true effects", wholeNumber)
    .option("--judge <module>", "put a rule of your own through the worlds")
    .option("--estimates <table>", "judge a CSV of real estimates")
    .option("--junit <file>", "also write the results as JUnit XML")
    .action(async (scenarios: string[], flags: Flags) => {
      const { check } = await import("../study/check.js");
      const { studies, quick, limit, estimates, junit } = flags;
      const judge = flags.judge === undefined ? undefined : await loadJudge(flags.judge);
      const study = (options: StudyOptions): Promise<CheckResult> =>
        check(scenarios, { ...options, studies, quick, limit, estimates, judge });
      const result = await perform(flags, study, checkText);
      if (junit) {
        mkdirSync(dirname(junit), { recursive: true });
        writeFileSync(junit, junitXml(result));
      }
      if (result.toJSON().verdicts.some(({ passed }) => !passed)) process.exitCode = 1;
    });
}
