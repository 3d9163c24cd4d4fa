import { effectIn } from "../../analysis/inference/power/curve.js";
import { type PathPoint, type PathSolution, type Read, solvePath } from "../../analysis/inference/power/path-solver.js";
import { targetsInDoubt } from "../../analysis/inference/power/safeguard.js";
import { SMALLEST_SIZE } from "../../analysis/inference/power/size-grid.js";
import { powerAt } from "../../analysis/inference/power/tally.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Cell } from "../../scenario/design.js";
import type { PathSettings } from "../../scenario/power-schema.js";
import type { Session } from "../../session/session.js";
import { finiteOrNull } from "../../stats/finite.js";
import { sizeBought, trialCost } from "./budget.js";
import { experimentOf, settingsOf } from "./experiment.js";
import { outlookOf } from "./outlook.js";
import { trackOf } from "./path.js";
import type { PowerLists, SolvedRow } from "./rows.js";
import { FIRST_STUDY, MAX_SIZE, type OnShare, SIMULATIONS } from "./runner.js";
import { simulateAll, stretch } from "./simulate.js";
import { sizeCell } from "./size-cell.js";
import { PilotAllowance } from "./with-pilot.js";

/** About how many times a search runs all its studies, and its share of the work. */
const USUAL_PASSES = 5;
const SEARCH_SHARE = 0.7;

/** The first value along a path at which a study of fixed size reaches the target, and that study on fresh numbers. */
export async function solveCell(
  session: Session,
  cell: Cell,
  asked: PathSettings,
  onProgress: OnShare,
): Promise<PowerLists> {
  const {
    target,
    budget = Infinity,
    unit,
    simulations = SIMULATIONS,
    maxSize = MAX_SIZE[unit],
  } = settingsOf(cell.scenario);
  const track = trackOf(session, cell, asked);
  const sizeOf = async (experiment: Experiment): Promise<number> =>
    asked.size ?? Math.min(maxSize, sizeBought(budget, await trialCost(session, experiment)));
  let passes = 0;
  const experiments = new Map<number, Experiment>();
  const read: Read = async (place, studies, stage) => {
    const experiment = experiments.get(place) ?? (await outlookOf(session, track.cellAt(place), false)).experiment;
    experiments.set(place, experiment);
    const size = await sizeOf(experiment);
    if (size < SMALLEST_SIZE) return { power: 0, studies, effect: Number.NaN };
    const run = { experiment, first: FIRST_STUDY[stage], count: studies, sizes: [size] };
    const [tally] = await simulateAll(session, [run], (rows) => {
      passes += rows / size / simulations;
      onProgress((SEARCH_SHARE * passes) / Math.max(USUAL_PASSES, passes + 1));
    });
    return { power: powerAt(tally, 0), studies, effect: effectIn(tally, 0).estimate };
  };
  const solution = await solvePath(read, { ...track, target, studies: simulations });
  const { found, best } = solution;

  const { at } = found ?? best;
  const chosen = track.cellAt(at);
  const size = Math.max(SMALLEST_SIZE, await sizeOf(experimentOf(chosen, session.plans)));
  const outlook = await outlookOf(session, chosen);
  const { doubt } = new PilotAllowance(outlook, chosen.scenario, true);
  let { earliest, latest } = solution;
  if (doubt && found) {
    // The pilot's error is allowed for by searching again, for the powers that could really be the target.
    const again = async (power: number | null): Promise<PathSolution | undefined> =>
      power === null ? undefined : solvePath(read, { ...track, target: power, studies: Math.ceil(simulations / 4) });
    const [low, high] = targetsInDoubt(doubt, target);
    const [early, late] = [(await again(low))?.found, (await again(high))?.found];
    if (early && earliest && early.at < earliest.at) earliest = early;
    if (!late || (latest && late.at > latest.at)) latest = late ?? null;
  }
  const fixed = { size, reached: found !== null };
  const lists = await sizeCell(session, chosen, stretch(onProgress, SEARCH_SHARE, 1), fixed, outlook);
  const confirmed = lists.curve[lists.curve.length - 1];
  const [lower, upper] = asked.from < asked.to ? [earliest, latest] : [latest, earliest];
  const valueThere = (place: PathPoint | null): number | null => place && track.valueAt(place.at);
  const effectOf = (place: PathPoint | null): number | null => place && finiteOrNull(place.effect);
  const solved: SolvedRow = {
    ...{ cell: chosen.values, path: asked.path, from: asked.from, to: asked.to, size },
    ...{ value: valueThere(found), lower: valueThere(lower), upper: valueThere(upper) },
    ...{ effect: effectOf(found), effectAtLower: effectOf(lower), effectAtUpper: effectOf(upper) },
    ...{ shownAt: track.valueAt(at), power: confirmed.power, powerLower: confirmed.lower, powerUpper: confirmed.upper },
    ...{ simulations: solution.studies, evaluations: solution.evaluations },
    reason: whyOpen({ ...solution, earliest, latest }, asked, track.valueAt(best.at)),
  };
  const [{ obstacle }] = lists.required;
  if (obstacle === null || (obstacle === "effect" && !found)) return { ...lists, solved: [solved] };
  const withheld = { value: null, lower: null, upper: null, effect: null, effectAtLower: null, effectAtUpper: null };
  const reason = `no ${asked.path} is given either; the other results are for ${solved.shownAt}`;
  return { ...lists, solved: [{ ...solved, ...withheld, reason }] };
}

function whyOpen(
  { found, earliest, latest }: PathSolution,
  { path, from, to }: PathSettings,
  best: number,
): string | null {
  if (!found) {
    const verdict = earliest
      ? "is seen to reach the target, though the best is within its error"
      : "reaches the target";
    return `no ${path} tried from ${from} to ${to} ${verdict}; the other results are for the best, ${best}`;
  }
  if (found.at === 0) return `the target is reached at ${from}, where the range starts; a value before it may do too`;
  if (earliest?.at === 0) return `the interval ends at ${from} only because the range starts there`;
  return latest ? null : `up to ${to}, too few simulations or pilot items to be sure that the target is reached`;
}
