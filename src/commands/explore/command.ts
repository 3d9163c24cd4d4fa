import type { ScenarioSource } from "../../session/options.js";
import type { PlainCommand } from "../definition.js";
import { MODULES, newFiles, SCENARIO, SCENARIO_OPTIONS } from "../shared-options.js";
import type { ExploreOptions, ExploreResult } from "./explore.js";

export const explore: PlainCommand<"explore", ScenarioSource, ExploreOptions, ExploreResult> = {
  name: "explore",
  summary: "one HTML page that simulates as you move its controls",
  arguments: [SCENARIO],
  examples: ["dissensus explore jury-size --out jury-size.html"],
  options: {
    out: newFiles("--out <file>", "write the page there"),
    ...SCENARIO_OPTIONS,
    modules: { ...MODULES, help: "refused: a page holds only the built-in parts" },
  },
  run: async (scenario, options) => (await import("./explore.js")).explore(scenario, options),
  presentation: () => import("./present.js"),
};
