import { checkHeld } from "../runner/held.js";
import type { Scenario } from "../scenario/schema.js";
import { drawCount } from "./draws.js";

/** A refit's value of a row, with its key, takes about a fifth of the memory of a row. */
const VALUES_IN_A_ROW = 5;

/** Refuses a cell of so many `rows` that their values in all its pilot's refits would not fit in memory together. */
export function checkRefits(scenario: Scenario, rows: number): void {
  const draws = drawCount(scenario);
  if (draws === 0) return;
  checkHeld(rows * (1 + draws / VALUES_IN_A_ROW), {
    who: `one cell with the pilot's ${draws} refits`,
    otherwise: "Ask for fewer rounds or measures, or pass --set calibration=null",
  });
}
