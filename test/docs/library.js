// What the manual's scripts get as "dissensus": the built package, with its long studies made small.
import * as library from "../../dist/index.js";
import { SMALL } from "./sizes.js";

export * from "../../dist/index.js";

function small(command, options = {}) {
  const { set, ...rest } = SMALL[command];
  return { ...options, ...rest, ...(set && { set: { ...options.set, ...set } }) };
}

export const run = (scenario, options) => library.run(scenario, small("run", options));
export const halfLife = (scenario, options) => library.halfLife(scenario, small("half-life", options));
export const power = (scenario, options) => library.power(scenario, small("power", options));
export const prereg = (scenario, options) => library.prereg(scenario, small("prereg", options));
export const calibrate = (logs, options) => library.calibrate(logs, small("calibrate", options));
export const shard = (command, scenario, options) => library.shard(command, scenario, small(command, options));
