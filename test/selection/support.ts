import { choose } from "dissensus";
import seedrandom from "seedrandom";
import { save } from "../analysis/logs/pilot-log.js";
import { csvOf } from "../forecast/logs.js";

export const chosenFrom = async (input, options = {}) => {
  const result = (await choose(input, options)).toJSON();
  return { ...result, chosen: result.designs.find((row) => row.chosen) };
};
export const logOf = (items) => save(csvOf(items));

/** Agents who err independently, evenly over three wrong options. */
export function independentItems(accuracies, count, seed) {
  const uniform = seedrandom.alea(seed);
  return Array.from({ length: count }, () => {
    const truth = Math.floor(4 * uniform());
    const answer = (accuracy) => "ABCD"[uniform() < accuracy ? truth : (truth + 1 + Math.floor(3 * uniform())) % 4];
    return {
      truth: "ABCD"[truth],
      domain: "all",
      said: Object.fromEntries(accuracies.map((own, k) => [`m${k}`, answer(own)])),
    };
  });
}
