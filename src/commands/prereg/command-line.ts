import { portablePath } from "../../kernel/portable-path.js";
import { shellWord } from "../../kernel/shell-word.js";
import { isModuleFile, type StudyOptions } from "../../session/options.js";
import { flagWords } from "../options.js";
import { SCENARIO_OPTIONS } from "../shared-options.js";

/** What a scenario that was given as an object, or on standard input, is to be saved as. */
export const SAVED_AS = "study.yaml";

/** Everything that bears on the output, so not the workers or the folder. */
export function commandLine(origin: string | undefined, { set = {}, seed, modules = [] }: StudyOptions): string {
  // As an override a seed keeps its type: "007" is not 7.
  const options = {
    set: { ...set, ...(seed !== undefined && { seed }) },
    modules: modules.filter(isModuleFile).map(portablePath),
  };
  const scenario = portablePath(origin ?? SAVED_AS).replace(/^-/, "./-");
  return ["dissensus", "prereg", scenario, ...flagWords(SCENARIO_OPTIONS, options)].map(shellWord).join(" ");
}
