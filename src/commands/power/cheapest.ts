import { type RequiredSize, requiredSize } from "../../analysis/inference/power/required-size.js";
import { SMALLEST_SIZE } from "../../analysis/inference/power/size-grid.js";
import { powerAt, studyCount } from "../../analysis/inference/power/tally.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Cell } from "../../scenario/design.js";
import { cellsOf } from "../../session/cells.js";
import type { Session } from "../../session/session.js";
import { clamp } from "../../stats/clamp.js";
import { rowCost, sizeBought, trialCost } from "./budget.js";
import { settingsOf } from "./experiment.js";
import { runStudies, type Sized } from "./find-size.js";
import { nullWorlds } from "./null-world.js";
import { outlookOf } from "./outlook.js";
import type { DesignRow, PowerLists, RequiredRow } from "./rows.js";
import { FIRST_STUDY, MAX_SIZE, type OnShare, SIMULATIONS } from "./runner.js";
import { simulateAll, stretch } from "./simulate.js";
import { sizeCell } from "./size-cell.js";
import { tryOut } from "./trial.js";
import { PilotAllowance } from "./with-pilot.js";

/** This many simulated studies find a size to within about 15%. */
const ROUGH_STUDIES = 200;
const UNSIZED = { size: null, lower: SMALLEST_SIZE, upper: null, simulations: 0 };
const BARRED = { test: "invalid test", pilot: "effect in doubt", effect: "out of reach" } as const;

/** One cell of the sweep, with what is known so far of its size and cost. */
interface Entrant {
  readonly cell: Cell;
  readonly experiment: Experiment;
  readonly pilot: PilotAllowance;
  readonly price: number;
  costPerRow: number;
  /** The largest size that it may have. */
  readonly most: number;
  /** The size to plan, with the simulation's error alone, on which the race is run. */
  sized: RequiredSize & { simulations: number };
  /** The interval to report, which allows for a pilot too. */
  needed?: Pick<RequiredSize, "lower" | "upper">;
  /** Set once it is known to have no size at all. It then leaves the race. */
  obstacle?: RequiredRow["obstacle"];
}

/** The cost is in money and not in calls, since cells may differ in their price. */
function spent({ costPerRow, price }: Entrant, size: number | null): number {
  return size === null ? Infinity : size * costPerRow * price;
}

/**
 * The cell of the sweep that reaches the target at least cost. Each is sized roughly, and no further than could win;
 * those still in doubt are sized closely; and the winner is sized afresh, as the least of noisy costs is too low.
 */
export async function cheapestCell(session: Session, onProgress: OnShare): Promise<PowerLists> {
  const entrants: Entrant[] = [];
  for (const cell of cellsOf(session.design)) {
    const { unit, budget = Infinity, price = 1, maxSize = MAX_SIZE[unit] } = settingsOf(cell.scenario);
    const outlook = await outlookOf(session, cell);
    const { experiment } = outlook;
    const pilot = new PilotAllowance(outlook, cell.scenario);
    const costPerRow = await trialCost(session, experiment);
    const most = Math.min(maxSize, sizeBought(budget, costPerRow));
    entrants.push({ cell, experiment, pilot, price, costPerRow, most, sized: UNSIZED, obstacle: pilot.obstacle?.kind });
  }
  return choose(session, entrants, onProgress);
}

async function choose(session: Session, all: readonly Entrant[], onProgress: OnShare): Promise<PowerLists> {
  const standing = (): Entrant[] => all.filter(({ obstacle }) => !obstacle);
  const surely = (): number =>
    standing().reduce((least, one) => Math.min(least, spent(one, one.sized.upper)), Infinity);
  const couldWin = (one: Entrant): boolean => one.sized.lower <= one.most && spent(one, one.sized.lower) <= surely();

  async function race(runners: readonly Entrant[], stage: "search" | "narrowing", report: OnShare): Promise<void> {
    for (const [k, one] of runners.entries()) {
      const settings = settingsOf(one.cell.scenario);
      const simulations = Math.min(settings.simulations ?? SIMULATIONS, stage === "search" ? ROUGH_STUDIES : Infinity);
      // The search goes a little past the highest cost that could win, so that a close rival's interval is bounded.
      const worth = Math.ceil((1.25 * surely()) / spent(one, 1)) || Infinity;
      const maxSize = clamp(worth, SMALLEST_SIZE, one.most);
      if (maxSize < SMALLEST_SIZE) continue;
      const own = stretch(report, k / runners.length, (k + 1) / runners.length);
      const size = async (experiment: Experiment, onSizing: OnShare): Promise<Sized> => {
        const tally = await runStudies(session, experiment, { ...settings, simulations, maxSize }, onSizing, {
          first: FIRST_STUDY[stage],
        });
        const plain = { ...requiredSize(tally, settings.target), simulations: studyCount(tally) };
        const required = one.pilot.safe(plain);
        one.needed = one.pilot.needed(plain);
        one.costPerRow = rowCost(tally);
        one.sized = required;
        return { tally, shown: [], required: { ...required, reason: null }, limit: maxSize };
      };
      if (stage === "narrowing") await size(one.experiment, own);
      else {
        // A liberal test needs few tasks, so it must be found out before it sets the cost to beat.
        const worlds = nullWorlds(session, one.cell, one.experiment);
        const { falseClaim, faults } = await tryOut(session, { experiment: one.experiment, worlds, size }, own);
        one.obstacle = falseClaim?.kind ?? (faults.some(Boolean) ? "test" : null);
      }
    }
  }
  await race(standing(), "search", stretch(onProgress, 0, 0.2));
  const rivals = standing().filter(couldWin);
  if (rivals.length > 1) await race(rivals, "narrowing", stretch(onProgress, 0.2, 0.6));

  const close = standing().filter(couldWin);
  const [leader] = close.toSorted((a, b) => spent(a, a.sized.size) - spent(b, b.sized.size) || 0);
  // If no design stands, one with an invalid test is described, so that a better test is named.
  const fallen = all.find(({ obstacle }) => obstacle === "test") ?? all[0];
  const chosen = leader ?? (standing().length > 0 ? await strongest(session, standing()) : fallen);
  const lists = await sizeCell(session, chosen.cell, stretch(onProgress, 0.6, 1));
  const [{ size, lower, upper, simulations, cost, affordable, obstacle }] = lists.required;
  chosen.obstacle = obstacle;
  if (obstacle && standing().length > 0) {
    // The others were sized only up to the cost of this failed leader, so their searches start again.
    for (const one of standing()) one.sized = UNSIZED;
    return choose(session, all, () => {});
  }
  chosen.needed = undefined;
  chosen.sized = { size, lower: lower ?? SMALLEST_SIZE, upper, simulations };
  if (size !== null && cost !== null) chosen.costPerRow = cost / size;
  const wins = size !== null && affordable !== false;

  const designs = all.map((one): DesignRow => {
    const { costPerRow } = one;
    const sized = one.obstacle
      ? { ...one.sized, size: null, lower: null, upper: null }
      : { ...one.sized, ...one.needed };
    const { price } = settingsOf(one.cell.scenario);
    const costAt = (rows: number | null): number | null => rows && rows * costPerRow;
    const cost = costAt(sized.size);
    const short = one.obstacle || one.sized.lower > one.most || (one === chosen && !wins);
    const place = one === chosen ? "cheapest" : close.includes(one) ? "close" : "dearer";
    return {
      cell: one.cell.values,
      status: (one.obstacle && BARRED[one.obstacle]) ?? (short ? "out of reach" : place),
      ...sized,
      ...{ cost, costLower: costAt(sized.lower), costUpper: costAt(sized.upper) },
      ...(price !== undefined && { price: cost && cost * price }),
    };
  });
  const message =
    "no design is seen to reach the target within the limits; the other results are for the one that comes nearest";
  return { ...lists, designs, warnings: [...(wins ? [] : [{ cell: chosen.cell.values, message }]), ...lists.warnings] };
}

/** When all fall short: the one with most power at its largest size. */
async function strongest(session: Session, entrants: readonly Entrant[]): Promise<Entrant> {
  const able = entrants.filter(({ most }) => most >= SMALLEST_SIZE);
  const runs = able.map(({ cell, experiment, most, sized }) => {
    // Without a budget the studies are of the greatest length, and too costly to run by the hundred.
    const count = settingsOf(cell.scenario).budget === undefined ? sized.simulations : ROUGH_STUDIES;
    return { experiment, first: FIRST_STUDY.narrowing, count, sizes: [most] };
  });
  const powers = (await simulateAll(session, runs)).map((tally) => powerAt(tally, 0));
  return able[powers.indexOf(powers.reduce((most, power) => Math.max(most, power), 0))] ?? entrants[0];
}
