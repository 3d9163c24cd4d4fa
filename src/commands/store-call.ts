import { ResultFolder } from "../runner/folder.js";
import type { ScenarioInput } from "../scenario/schema.js";
import { moduleUrl, type StudyOptions } from "../session/options.js";

/** A call of a command that reads logs, and whose result is a scenario. */
interface FinishedCall {
  readonly command: string;
  readonly scenario: ScenarioInput;
  /** The arguments and options that bear on the result. */
  readonly call: Record<string, unknown>;
  readonly modules: StudyOptions["modules"];
  readonly tables: Record<string, Parameters<ResultFolder["append"]>[1]>;
}

/** Makes a result folder of work that is done already. A folder that holds the same call is left as it is. */
export async function storeCall(
  path: string,
  { command, scenario, call, modules = [], tables }: FinishedCall,
  result: object,
): Promise<void> {
  const identity = {
    command,
    seed: scenario.seed ?? 1,
    scenario,
    moduleUrls: modules.map(moduleUrl),
    options: { call },
  };
  const folder = await ResultFolder.claim(path, identity, () => {});
  try {
    if (folder.finished()) return;
    for (const [name, rows] of Object.entries(tables)) folder.append(name, rows);
    folder.finish(result);
  } finally {
    await folder.release();
  }
}
