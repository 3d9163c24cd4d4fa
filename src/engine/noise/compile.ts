import { under } from "../../kernel/input-error.js";
import { isMeasured } from "../../scenario/conditions.js";
import { type Member, rowsBesideDropped } from "../../scenario/members.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Agents } from "../agents.js";
import { FamilyNoise } from "./families.js";
import { MatrixNoise } from "./matrix.js";
import { latentCorrelation } from "./measured.js";
import type { Noise } from "./noise.js";

export function compileNoise(scenario: Scenario, members: readonly Member[], agents: Agents): Noise {
  const { tasks, correlation: given } = scenario;
  const correlation = isMeasured(given) ? latentCorrelation(given.measured, tasks, agents) : given;
  if (Array.isArray(correlation)) {
    const rows = correlation.length > members.length ? rowsBesideDropped(scenario) : undefined;
    const matrix = rows?.map((row) => rows.map((column) => correlation[row][column])) ?? correlation;
    return under(["correlation"], () => new MatrixNoise(matrix, tasks.options));
  }
  const { within, between } =
    typeof correlation === "number" ? { within: correlation, between: correlation } : correlation;
  const families = members.map(({ family }) => family);
  return new FamilyNoise(families, tasks.options, within, between, tasks.correlationSd);
}
