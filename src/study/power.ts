import { checkArm, checkCell } from "./power/checks.js";
import { armsOf, experimentOf } from "./power/experiment.js";
import { nullWorlds } from "./power/null-world.js";
import type { PowerLists } from "./power/rows.js";
import { sizeCell } from "./power/size-cell.js";
import { type ScenarioSource, Session, type StudyOptions, type StudyRules } from "./session.js";
import type { Tables } from "./tables.js";

export type { ArmRow, CurveRow, EffectRow, NullRow, RequiredRow, WarningRow } from "./power/rows.js";
export type PowerResult = Tables<PowerLists>;

/** The power of a planned study by its size, and the size that reaches the target. */
export function power(scenario: ScenarioSource, options: StudyOptions = {}): Promise<PowerResult> {
  return withPowerSession("power", scenario, options, async (session) => session.finish(await sizeCells(session)));
}

/** Opens a session whose cells have arms. */
export function withPowerSession<Result>(
  command: string,
  scenario: ScenarioSource,
  { replicates, ...options }: StudyOptions,
  study: (session: Session) => Promise<Result>,
): Promise<Result> {
  // A simulated study stands where a replicate would.
  const set = replicates === undefined ? (options.set ?? {}) : { ...options.set, "power.simulations": replicates };
  const rules: StudyRules = {
    command,
    armsOf,
    check: checkArm,
    checkCell: (cell, plans) => checkCell(cell, plans, set),
    checkDesign(design, plans): void {
      const cell = design.cell(0);
      nullWorlds({ design, plans }, cell, experimentOf(cell, plans));
    },
  };
  return Session.open(scenario, { ...options, set }, rules, study);
}

export async function sizeCells(session: Session): Promise<PowerLists> {
  const { design } = session;
  const lists: PowerLists = { curve: [], required: [], effect: [], arms: [], nullWorld: [], warnings: [] };
  for (let index = 0; index < design.cellCount; index++) {
    const own = await sizeCell(session, design.cell(index), (share) =>
      session.progress((index + share) / design.cellCount),
    );
    for (const name of Object.keys(lists) as (keyof PowerLists)[]) (lists[name] as object[]).push(...own[name]);
    session.progress((index + 1) / design.cellCount);
  }
  return lists;
}
