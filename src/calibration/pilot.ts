import { groupsInResample } from "../analysis/inference/pilot-groups.js";
import type { AnswerLog, Poll } from "../analysis/logs/answer-log.js";
import { unlessRefused } from "../kernel/input-error.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { clamp } from "../stats/clamp.js";
import { submatrix } from "../stats/vectors.js";
import { type ChoiceFit, fitChoice } from "./choice-fit.js";
import { type Course, simulatedCourse } from "./course.js";
import { type FitOptions, fitPolls, type PanelFit } from "./fit.js";
import {
  BEST_FEW,
  bestFewRow,
  FEWEST_ITEMS,
  type FitQuality,
  type Fold,
  type HeldOutRow,
  heldOutRows,
  qualityOf,
  unknownQuality,
} from "./held-out.js";
import { recordedItems } from "./recorded.js";
import { fittedScenario } from "./scenario.js";

/** Normal draws for one simulated course, and the bounds on its tasks. A search plays many, and a check one. */
const EFFORT = {
  search: { draws: 2e6, fewest: 3000, most: 20_000 },
  roughSearch: { draws: 5e5, fewest: 1000, most: 5000 },
  check: { draws: 2e7, fewest: 10_000, most: 50_000 },
};

/** Some items of a log: their first answers, the unit of each, and the later turns at which agents heard each other. */
export interface Sample {
  readonly log: AnswerLog;
  readonly polls: readonly Poll[];
  readonly units: readonly number[];
  readonly exchanges: readonly number[];
}

/** The world that a sample gives, with no design laid over it. */
export interface PilotFit {
  readonly fit: PanelFit;
  /** In the order of the sample's polls. */
  readonly items: readonly RecordedItem[];
  /** Whether the log shows how votes fell. One that says only who was right does so only with two options. */
  readonly showsVotes: boolean;
  readonly debate?: ChoiceFit;
}

export function courseOf(fit: PanelFit, turns: number, effort: keyof typeof EFFORT = "check"): Course {
  const { draws, fewest, most } = EFFORT[effort];
  const tasks = clamp(draws / (fit.members.length * fit.options), fewest, most);
  return simulatedCourse(fittedScenario("pilot", fit, turns), tasks);
}

export function fitPilot(sample: Sample, asked: FitOptions, effort: keyof typeof EFFORT = "search"): PilotFit {
  const { log, polls, units, exchanges } = sample;
  const fit = fitPolls(log, polls, asked);
  const items = recordedItems(log, polls, units, exchanges, fit);
  const showsVotes = !log.correctnessOnly || fit.options === 2;
  const debate = showsVotes
    ? fitChoice(items, fit.options, (choice) => courseOf({ ...fit, choice }, exchanges.length, effort))
    : undefined;
  return { fit: { ...fit, choice: debate?.weights }, items, showsVotes, debate };
}

/** The positions of the polls in one resample of the units, with repeats. */
export function resampled({ units }: Sample, resample: number): number[] {
  const times = groupsInResample(resample, new Set(units).size);
  return units.flatMap((unit, k) => Array<number>(times[unit % times.length]).fill(k));
}

function only(fit: PanelFit, members: readonly number[]): PanelFit {
  return {
    ...fit,
    members: members.map((member) => fit.members[member]),
    matrix: fit.matrix && submatrix(fit.matrix, members),
    choice: undefined,
    workloads: undefined,
  };
}

/** Members are numbered best first. */
function firstOfBest(item: RecordedItem): RecordedItem {
  const { length } = item.agents.filter((member) => member < BEST_FEW.agents);
  return { ...item, agents: item.agents.slice(0, length), turns: [item.turns[0].slice(0, length)] };
}

/** Fits each half of the units, and holds it against the other half. `asUsed` gives a fit the scenario's own debate. */
export function judgeFit(
  sample: Sample,
  { fit, items, showsVotes }: PilotFit,
  asked: FitOptions,
  asUsed = (own: PanelFit, _polls: readonly Poll[]): PanelFit => own,
): { rows: HeldOutRow[]; quality: FitQuality } {
  const unknown = (cause: string): ReturnType<typeof judgeFit> => ({ rows: [], quality: unknownQuality(cause) });
  if (!showsVotes) return unknown("the log does not say how wrong answers split");
  if (items.length < FEWEST_ITEMS)
    return unknown(`holding items out takes ${FEWEST_ITEMS} of them, and the log has ${items.length}`);
  const [folds, ofFew]: Fold[][] = [[], []];
  const best = fit.workloads || fit.members.length <= BEST_FEW.agents ? [] : fit.members.slice(0, BEST_FEW.agents);
  for (const side of [0, 1]) {
    const isFitted = (_: unknown, k: number): boolean => sample.units[k] % 2 === side;
    const half = { ...sample, polls: sample.polls.filter(isFitted), units: sample.units.filter(isFitted) };
    const own = unlessRefused(() => fitPilot(half, { ...asked, options: fit.options }, "roughSearch"));
    if (!own) return unknown("half of the items are too few to fit");
    const used = asUsed(own.fit, half.polls);
    const forecast = courseOf(used, sample.exchanges.length);
    const held = items.filter((item, k) => !isFitted(item, k));
    folds.push({ items: held, forecast, followsDebate: used.choice !== undefined });
    const few = [...own.fit.members.keys()].filter((k) => best.some(({ agent }) => agent === own.fit.members[k].agent));
    if (few.length === BEST_FEW.agents)
      ofFew.push({ items: held.map(firstOfBest), forecast: courseOf(only(own.fit, few), 0) });
  }
  const rows = heldOutRows(folds, fit.options);
  if (ofFew.length === folds.length) rows.push(bestFewRow(ofFew, fit.options));
  return { rows, quality: qualityOf(rows) };
}
