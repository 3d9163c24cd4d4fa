import type { Experiment } from "../../experiment/studies.js";
import { requiredSize } from "../../inference/power/required-size.js";
import { SMALLEST_SIZE } from "../../inference/power/size-grid.js";
import { powerAt, studyCount } from "../../inference/power/tally.js";
import type { Cell } from "../../scenario/design.js";
import { rowCost, sizeBought, trialCost } from "./budget.js";
import type { PowerSession } from "./draws.js";
import { experimentOf, settingsOf } from "./experiment.js";
import { runStudies } from "./find-size.js";
import type { DesignRow, PowerLists } from "./rows.js";
import { FIRST_STUDY, MAX_SIZE, type OnShare, SIMULATIONS, simulateAll, stretch } from "./simulate.js";
import { sizeCell } from "./size-cell.js";

/** Enough to put a size within about 15%. */
const ROUGH_STUDIES = 200;

interface Entrant {
  readonly cell: Cell;
  readonly experiment: Experiment;
  readonly price: number;
  costPerRow: number;
  /** The largest size that it may have. */
  readonly most: number;
  sized: Pick<DesignRow, "size" | "lower" | "upper" | "simulations">;
}

/** In money, since cells may differ in their price. */
function spent({ costPerRow, price }: Entrant, size: number | null): number {
  return size === null ? Infinity : size * costPerRow * price;
}

/**
 * The cell of the sweep that reaches the target at least cost. Each is sized roughly, and no further than could win;
 * those still in doubt are sized closely; and the winner is sized afresh, as the least of noisy costs is too low.
 */
export async function cheapestCell(session: PowerSession, onProgress: OnShare): Promise<PowerLists> {
  const entrants: Entrant[] = [];
  for (let index = 0; index < session.design.cellCount; index++)
    entrants.push(await enter(session, session.design.cell(index)));
  const surely = (): number => entrants.reduce((least, one) => Math.min(least, spent(one, one.sized.upper)), Infinity);
  const couldWin = (one: Entrant): boolean => one.sized.lower <= one.most && spent(one, one.sized.lower) <= surely();

  async function race(runners: readonly Entrant[], stage: "search" | "narrowing", report: OnShare): Promise<void> {
    for (const [k, one] of runners.entries()) {
      const settings = settingsOf(one.cell.scenario);
      const simulations = Math.min(settings.simulations ?? SIMULATIONS, stage === "search" ? ROUGH_STUDIES : Infinity);
      // Past the dearest that could win, so that a close rival's interval has an end.
      const worth = Math.ceil((1.25 * surely()) / spent(one, 1)) || Infinity;
      const maxSize = Math.min(one.most, Math.max(SMALLEST_SIZE, worth));
      if (maxSize < SMALLEST_SIZE) continue;
      const own = stretch(report, k / runners.length, (k + 1) / runners.length);
      const tally = await runStudies(session, one.experiment, { ...settings, simulations, maxSize }, own, {
        first: FIRST_STUDY[stage],
      });
      one.costPerRow = rowCost(tally);
      one.sized = { ...requiredSize(tally, settings.target), simulations: studyCount(tally) };
    }
  }
  await race(entrants, "search", stretch(onProgress, 0, 0.2));
  const rivals = entrants.filter(couldWin);
  if (rivals.length > 1) await race(rivals, "narrowing", stretch(onProgress, 0.2, 0.6));

  const close = entrants.filter(couldWin);
  const [leader] = close.toSorted((a, b) => spent(a, a.sized.size) - spent(b, b.sized.size) || 0);
  const chosen = leader ?? (await strongest(session, entrants));
  const lists = await sizeCell(session, chosen.cell, stretch(onProgress, 0.6, 1));
  const [{ size, lower, upper, simulations, cost, affordable }] = lists.required;
  chosen.sized = { size, lower, upper, simulations };
  if (size !== null && cost !== null) chosen.costPerRow = cost / size;
  const wins = size !== null && affordable !== false;

  const designs = entrants.map((one): DesignRow => {
    const { sized, costPerRow } = one;
    const { price } = settingsOf(one.cell.scenario);
    const cost = sized.size && sized.size * costPerRow;
    const short = sized.lower > one.most || (one === chosen && !wins);
    return {
      cell: one.cell.values,
      status: short ? "out of reach" : one === chosen ? "cheapest" : close.includes(one) ? "close" : "dearer",
      ...sized,
      ...{ cost, costLower: sized.lower * costPerRow, costUpper: sized.upper && sized.upper * costPerRow },
      ...(price !== undefined && { price: cost && cost * price }),
    };
  });
  const message =
    "no design is seen to reach the target within the limits; the other results are for the one that comes nearest";
  return { ...lists, designs, warnings: [...(wins ? [] : [{ cell: chosen.cell.values, message }]), ...lists.warnings] };
}

async function enter(session: PowerSession, cell: Cell): Promise<Entrant> {
  const { unit, budget = Infinity, price = 1, maxSize = MAX_SIZE[unit] } = settingsOf(cell.scenario);
  const experiment = experimentOf(cell, session.plans);
  const costPerRow = await trialCost(session, experiment);
  const most = Math.min(maxSize, sizeBought(budget, costPerRow));
  return {
    cell,
    experiment,
    price,
    costPerRow,
    most,
    sized: { size: null, lower: SMALLEST_SIZE, upper: null, simulations: 0 },
  };
}

/** When all fall short: the one with most power at its largest size. */
async function strongest(session: PowerSession, entrants: readonly Entrant[]): Promise<Entrant> {
  const able = entrants.filter(({ most }) => most >= SMALLEST_SIZE);
  const runs = able.map(({ cell, experiment, most, sized }) => {
    // Without a budget the studies are of the greatest length, and too dear to run by the hundred.
    const count = settingsOf(cell.scenario).budget === undefined ? sized.simulations : ROUGH_STUDIES;
    return { experiment, first: FIRST_STUDY.narrowing, count, sizes: [most] };
  });
  const powers = (await simulateAll(session, runs)).map((tally) => powerAt(tally, 0));
  return able[powers.indexOf(powers.reduce((most, power) => Math.max(most, power), 0))] ?? entrants[0];
}
