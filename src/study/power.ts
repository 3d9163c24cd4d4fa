import { checkArm, checkCell } from "./power/checks.js";
import { drawnExperiments, type PowerSession } from "./power/draws.js";
import { armsOf, experimentOf } from "./power/experiment.js";
import { nullWorlds } from "./power/null-world.js";
import type { PowerLists } from "./power/rows.js";
import { sizeCell } from "./power/size-cell.js";
import { type ScenarioSource, Session, type StudyOptions, type StudyRules } from "./session.js";
import type { Tables } from "./tables.js";

export type { ArmRow, CurveRow, EffectRow, NullRow, RequiredRow, WarningRow } from "./power/rows.js";
export type PowerResult = Tables<PowerLists>;

export interface PowerOptions extends StudyOptions {
  /** Sets `power.budget`. */
  budget?: number;
}

/** The power of a planned study by its size, and the size that reaches the target. */
export function power(scenario: ScenarioSource, options: PowerOptions = {}): Promise<PowerResult> {
  return withPowerSession("power", scenario, options, async (session) => session.finish(await sizeCells(session)));
}

/** Opens a session whose cells have arms. */
export function withPowerSession<Result>(
  command: string,
  scenario: ScenarioSource,
  { replicates, budget, ...options }: PowerOptions,
  study: (session: PowerSession) => Promise<Result>,
): Promise<Result> {
  // A simulated study stands where a replicate would.
  const given = Object.entries({ "power.simulations": replicates, "power.budget": budget });
  const set = { ...options.set, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
  const rules: StudyRules = {
    command,
    armsOf,
    check: checkArm,
    checkCell: (cell, plans) => checkCell(cell, plans, set),
    checkDesign(design, plans): void {
      const cell = design.cell(0);
      nullWorlds({ design, plans }, cell, experimentOf(cell, plans));
      drawnExperiments({ design, plans, set }, cell);
    },
  };
  return Session.open(scenario, { ...options, set }, rules, (session) => study(Object.assign(session, { set })));
}

export async function sizeCells(session: PowerSession): Promise<PowerLists> {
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
