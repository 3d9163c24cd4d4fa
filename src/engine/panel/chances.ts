import { sumOf } from "../../stats/sums.js";

/**
 * Each agent's chance of being asked: min(1, c × workload), with c such that the chances add up to `size`. Those in
 * `always` have a chance of 1. If too few have a workload to fill the seats, each of them has a chance of 1.
 */
export function inclusionChances(workloads: readonly number[], size: number, always: readonly number[]): Float64Array {
  const chances = new Float64Array(workloads.length);
  for (const agent of always) chances[agent] = 1;
  let seats = size - sumOf(chances);
  const lightestFirst = [...workloads.keys()]
    .filter((agent) => workloads[agent] > 0 && chances[agent] === 0)
    .sort((a, b) => workloads[a] - workloads[b]);
  // Summed from the lightest up, since taking a heavy workload off a total would lose the light ones to rounding.
  const totals = [0];
  for (const agent of lightestFirst) totals.push(totals[totals.length - 1] + workloads[agent]);
  for (let open = lightestFirst.length; open > 0 && seats > 0; open--, seats--) {
    const heaviest = lightestFirst[open - 1];
    if (open > seats && seats * workloads[heaviest] < totals[open]) {
      for (const agent of lightestFirst.slice(0, open)) chances[agent] = (seats * workloads[agent]) / totals[open];
      break;
    }
    chances[heaviest] = 1;
  }
  return chances;
}
