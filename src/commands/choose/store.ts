import { portablePath } from "../../kernel/portable-path.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import { storedOptions } from "../options.js";
import { storeCall } from "../store-call.js";
import type { ChooseInput, ChooseOptions } from "./choose.js";
import { choose } from "./command.js";
import type { DesignRow } from "./rows.js";

/** What bears on a choice, beside its modules and the content of its input. */
export type ChooseCall = Omit<ChooseOptions, "out" | "workers" | "signal" | "onProgress" | "modules"> & {
  input: readonly string[];
};

export async function storeChoice(
  path: string,
  input: ChooseInput,
  options: ChooseOptions,
  result: { scenario: ScenarioInput; designs: DesignRow[] },
): Promise<void> {
  const { scenario, designs } = result;
  const paths = typeof input === "string" || Array.isArray(input) ? [input].flat() : [];
  const call = {
    input: paths.map(portablePath),
    ...storedOptions(choose.options, options),
    ...(options.key !== undefined && { key: portablePath(options.key) }),
  };
  await storeCall(path, { command: "choose", scenario, call, modules: options.modules, tables: { designs } }, result);
}
