import type { PlainCommand } from "../definition.js";
import { MODULES } from "../shared-options.js";
import type { Listings, ListOptions } from "./list.js";

export const list: PlainCommand<"list", keyof Listings, ListOptions, Partial<Listings>> = {
  name: "list",
  summary: "the shipped scenarios, the measures, their metrics, the scenario keys or the extensions",
  arguments: [["[topic]", "one of scenarios, measures, metrics, keys and extensions", "scenarios"]],
  examples: ["dissensus list keys --json"],
  options: { modules: { ...MODULES, help: "also list what a module adds (repeatable)" } },
  run: async (topic, options) => ({ [topic]: await (await import("./list.js")).list(topic, options) }),
  presentation: () => import("./present.js"),
};
