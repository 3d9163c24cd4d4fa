import { drawCount } from "../../forecast/draws.js";
import { namingKey } from "../../kernel/input-error.js";
import type { Cell } from "../../scenario/design.js";
import { cellsOf } from "../../session/cells.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import type { Session } from "../../session/session.js";
import { type Setup, setUp } from "../../session/setup.js";
import { byCells, byFirstJobs, indivisible, type Shard, type ShardWork } from "../../session/shards.js";
import { joinLists, type Tables } from "../../session/tables.js";
import type { Study } from "../study.js";
import { cheapestCell } from "./cheapest.js";
import { checkArm, checkCell, checkDerived } from "./checks.js";
import { armsOf, powerUses, settingsOf } from "./experiment.js";
import { isPlain } from "./outlook.js";
import type { PowerLists } from "./rows.js";
import { curveJobs, sizeCell } from "./size-cell.js";
import { solveCell } from "./solve-for.js";
import { powerWork } from "./workload.js";

export type PowerResult = Tables<PowerLists>;

export interface PowerOptions extends StudyOptions {
  /** Sets `power.budget`. */
  budget?: number;
  /** Sets `power.effect`. */
  effect?: number;
}

export async function planPower(scenario: ScenarioSource, options: PowerOptions): Promise<Study<PowerLists>> {
  const setup = await setUpPower(scenario, options);
  // An override wins over a pilot's refits, and the same value in the file does not. So the manifest names the overrides.
  const hasRefits = drawCount(setup.design.resolved) > 0;
  return {
    setup,
    identity: { options: { declared: hasRefits ? Object.keys(setup.options.set ?? {}).sort() : undefined } },
    workload: () => powerWork(setup),
    divide: (shard) => divide(setup, shard),
    simulate: sizeCells,
  };
}

/** Checks a scenario whose cells have arms. */
export async function setUpPower(
  scenario: ScenarioSource,
  { replicates, budget, effect, ...options }: PowerOptions,
): Promise<Setup> {
  // In `power`, the option `replicates` sets the number of simulated studies.
  const given = Object.entries({ replicates, budget, effect }).filter(([, value]) => value !== undefined);
  const pathOf = (option: string): string => `power.${option === "replicates" ? "simulations" : option}`;
  const set = { ...options.set, ...Object.fromEntries(given.map(([option, value]) => [pathOf(option), value])) };
  const givenBy = Object.fromEntries(given.map(([option]) => [pathOf(option), option]));
  const setup = await setUp(
    scenario,
    { ...options, set, givenBy },
    { armsOf, uses: powerUses, check: checkArm, checkCell },
  );
  namingKey(() => checkDerived(setup));
  return setup;
}

/** Shards take whole cells if there are enough. Otherwise they can share only a curve whose sizes are all given. */
function divide(setup: Setup, shard: Shard): ShardWork {
  const { design } = setup;
  const { power, sweep = {} } = design.resolved;
  if (power?.solveFor === "cheapest") {
    throw indivisible(shard, "in the search for the cheapest design, each cell depends on those before it");
  }
  const searches = typeof power?.solveFor === "object" || /power\.(budget|solveFor)/.test(JSON.stringify(sweep));
  if (
    design.cellCount < shard.count &&
    power?.sizes &&
    power.budget === undefined &&
    !searches &&
    [...cellsOf(design)].every(isPlain)
  ) {
    return byFirstJobs(shard, (cell) => curveJobs(setup, cell));
  }
  return byCells(
    shard,
    design,
    solveOrSize,
    "Use no more shards than cells, or give power.sizes and no budget, solveFor, effect or pilot",
  );
}

async function solveOrSize(session: Session, cell: Cell): Promise<PowerLists> {
  const { solveFor } = settingsOf(cell.scenario);
  const onProgress = (share: number): void => session.progress(share, cell);
  const lists = await (typeof solveFor === "object"
    ? solveCell(session, cell, solveFor, onProgress)
    : sizeCell(session, cell, onProgress));
  onProgress(1);
  return lists;
}

async function sizeCells(session: Session): Promise<PowerLists> {
  if (settingsOf(session.design.cell(0).scenario).solveFor !== "cheapest") {
    return joinLists(await session.eachCell((cell) => solveOrSize(session, cell)));
  }
  const lists = await cheapestCell(session, session.progress);
  session.progress(1);
  return lists;
}
