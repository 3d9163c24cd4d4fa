import type { Plan } from "../plan.js";
import type { Process } from "../process.js";

export function compileCopies(_plan: Plan): Process[] {
  return [];
}
