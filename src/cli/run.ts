import type { Command } from "commander";
import { summaryText } from "../report/summary.js";
import { perform, type ScenarioFlags, studyCommand } from "./scenario-command.js";

export function addRun(program: Command): void {
  studyCommand(program, "run", "simulate every cell", "jury-size --set agents.0.accuracy=0.7").action(
    async (scenario: string, flags: ScenarioFlags) => {
      const { run } = await import("../study/run.js");
      await perform(
        flags,
        (options) => run(scenario, options),
        (result) => summaryText(result.toJSON().summary),
      );
    },
  );
}
