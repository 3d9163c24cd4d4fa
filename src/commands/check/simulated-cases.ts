import { SYSTEM } from "../../analysis/theory/observations.js";
import type { Plans } from "../../experiment/plans.js";
import type { World } from "../../experiment/trial.js";
import { InputError } from "../../kernel/input-error.js";
import type { Design } from "../../scenario/design.js";
import type { Scenario } from "../../scenario/schema.js";
import { cellsOf } from "../../session/cells.js";
import { type Case, requiredCases, type SimulatedCase } from "./cases.js";
import { worldOf } from "./world.js";

/** Each case with its world. Throws if the scenario lacks what a condition needs. */
export function simulatedCases(design: Design, plans: Plans, cells = [...cellsOf(design)]): SimulatedCase[] {
  return cells.flatMap((cell) =>
    design.locating(cell.index, () =>
      requiredCases(cell, plans).map((own) => {
        const world = worldOf(design, cell, own.subject.kind === "condition" ? 2 : 1);
        checkNeeds(own, world, cell.scenario);
        if (own.subject.kind === "condition") refuseOracle(world, plans);
        return { ...own, world };
      }),
    ),
  );
}

/** An oracle knows how features and soundness were drawn, and so gains from claims that tell a real group nothing. */
function refuseOracle({ domains }: World, plans: Plans): void {
  const systems = domains.flatMap(({ strata }) =>
    strata.flatMap(({ arms }) => arms.filter(({ name }) => name === SYSTEM)),
  );
  if (systems.some(({ scenario }) => plans.plan(scenario).layout.oracle))
    throw new InputError("an oracle is no real group, so a death condition cannot be judged on it", [
      "decision",
      "protocol",
    ]);
}

function checkNeeds({ subject, condition }: Case, world: World, { arms = {}, systems, replicates }: Scenario): void {
  if (replicates < 2) throw new InputError("a study needs 2 or more", ["replicates"]);
  if (subject.kind === "condition" && world.domains.length < 2)
    throw new InputError("a death condition needs two or more", ["domains"]);
  for (const [arm, meaning] of Object.entries(condition.arms ?? {})) {
    if (!Object.hasOwn(arms, arm))
      throw new InputError(`is missing; ${subject.name} needs it: ${meaning}`, ["arms", arm]);
  }
  if (condition.population && !systems)
    throw new InputError(`is missing; ${subject.name} compares a population of systems`, ["systems"]);
  for (const kind of condition.population?.kinds ?? []) {
    if (Object.keys(systems?.kinds[kind] ?? {}).length > 1) continue;
    throw new InputError(`needs two or more levels, which ${subject.name} compares`, ["systems", "kinds", kind]);
  }
}
