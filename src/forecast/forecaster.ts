import { partitionOf } from "../experiment/blocks.js";
import { Tally } from "../experiment/tally.js";
import type { Scenario } from "../scenario/schema.js";
import { type BlockPlayer, type Run, type SimulatedCell, simulateRuns } from "../session/cells.js";
import type { Session } from "../session/session.js";
import type { Setup } from "../session/setup.js";
import { clamp } from "../stats/clamp.js";
import { type Anchor, anchorOf, pilotOf } from "./anchor.js";
import { drawCount, drawnCells } from "./draws.js";
import { type LogRow, loggedGroups, logRows } from "./log-rows.js";

/** Each refit gets this share of a run's tasks, within these bounds. Refits share their random numbers, so few will do. */
const DRAW_SHARE = 1 / 20;
const [FEWEST_TASKS, MOST_TASKS] = [500, 20_000];
/** The cells of a sweep mostly have the same few anchors. */
const KEPT_ANCHORS = 32;

/** An anchor's simulations, which fill in as they are done. */
interface Anchored {
  /** Left out where it would be the run itself. */
  model: SimulatedCell[];
  draws: SimulatedCell[];
  rows(): Map<string, LogRow>;
}

/** What was simulated beside a run, to allow for its pilot. */
export interface PilotRuns {
  readonly draws: readonly SimulatedCell[];
  readonly anchor?: Anchor;
  readonly anchored?: Anchored;
}

/** A further run, of a refit or an anchor, whose result is kept in `into` and not reported. */
interface Companion extends Run {
  readonly into: SimulatedCell[];
}

type WithPilot<Own> = Own & { readonly pilot?: PilotRuns };

export function hasPilot(scenario: Scenario): boolean {
  return drawCount(scenario) > 0 || pilotOf(scenario) !== undefined;
}

/** A small copy of a run, for one refit. */
function reduced(scenario: Scenario): Scenario {
  const { replicates, rounds, tasks } = scenario;
  if (rounds > 1) return { ...scenario, replicates: Math.max(2, Math.ceil(replicates * DRAW_SHARE)) };
  const wanted = clamp(replicates * tasks.count * DRAW_SHARE, FEWEST_TASKS, MOST_TASKS);
  const count = replicates > 1 ? tasks.count : Math.ceil(wanted / 2);
  return { ...scenario, replicates: Math.max(2, Math.round(wanted / count)), tasks: { ...tasks, count } };
}

/** Adds to the runs of a calibrated scenario those of its refits and its anchor. Other runs pass through unchanged. */
export class Forecaster {
  private readonly anchors = new Map<string, Anchored>();

  constructor(private readonly setup: Setup) {}

  /** Each run, led by its companions. Those that are not `wanted` get none. */
  *runs<Own extends Run>(
    runs: Iterable<Own>,
    wanted = (_: Own): boolean => true,
  ): Generator<WithPilot<Own> | Companion> {
    for (const run of runs) {
      const pilot = wanted(run) ? yield* this.companions(run) : undefined;
      yield { ...run, scenario: { ...run.scenario, calibration: undefined }, pilot };
    }
  }

  async *simulate<Own extends Run>(
    session: BlockPlayer,
    runs: Iterable<Own>,
    wanted?: (run: Own) => boolean,
  ): AsyncGenerator<SimulatedCell & { run: WithPilot<Own> }> {
    for await (const { run, ...simulated } of simulateRuns(session, this.runs(runs, wanted))) {
      if ("into" in run) run.into.push(simulated);
      else yield { ...simulated, run };
    }
  }

  /** The companions of a run that has been done already. */
  async beside(session: Session, run: Run): Promise<PilotRuns | undefined> {
    let pilot: PilotRuns | undefined;
    const companions = function* (all: Generator<Companion, PilotRuns | undefined>): Generator<Companion> {
      pilot = yield* all;
    };
    if (!hasPilot(run.cell.scenario)) return undefined;
    for await (const simulated of simulateRuns(session, companions(this.companions(run))))
      simulated.run.into.push(simulated);
    return pilot;
  }

  private *companions({ cell, scenario }: Run): Generator<Companion, PilotRuns | undefined> {
    if (!hasPilot(cell.scenario)) return undefined;
    const { plans } = this.setup;
    const { groups } = new Tally(plans.plan(scenario), plans.registry);
    const companion = (own: Scenario, into: SimulatedCell[]): Companion => {
      const whole = partitionOf(plans.plan(own));
      // Only the totals are read, and two blocks are the fewest that every measure takes.
      return {
        cell,
        scenario: own,
        into,
        partition: { ...whole, blocks: Math.min(whole.blocks, into === model ? 20 : 2) },
      };
    };
    const [draws, model]: SimulatedCell[][] = [[], []];
    const sized = (own: Scenario, measures: string[]): Scenario => ({
      ...own,
      measures,
      replicates: scenario.replicates,
    });
    for (const drawn of drawnCells(this.setup, cell))
      yield companion(reduced(sized(drawn.scenario, [...groups])), draws);

    const pilot = pilotOf(cell.scenario);
    const anchor = pilot && anchorOf(scenario, pilot, plans);
    const logged = anchor
      ? loggedGroups(plans.plan(anchor.scenario).layout).filter((group) => groups.includes(group))
      : [];
    if (!anchor || logged.length === 0) return { draws };
    const id = JSON.stringify([anchor.scenario, logged, anchor.isArm, drawCount(cell.scenario)]);
    let anchored = this.anchors.get(id);
    if (!anchored) {
      let rows: Map<string, LogRow> | undefined;
      anchored = { model, draws: [], rows: () => (rows ??= logRows(anchor, logged, plans)) };
      if (this.anchors.size >= KEPT_ANCHORS) this.anchors.clear();
      this.anchors.set(id, anchored);
      const missed = anchor.unshrunk ?? (anchor.isArm ? undefined : anchor.scenario);
      if (missed) yield companion(sized(missed, logged), model);
      const redrawn = anchor.isArm || drawCount(cell.scenario) === 0 ? [] : anchor.drawn();
      for (const own of redrawn) yield companion(reduced(sized(own, logged)), anchored.draws);
    }
    return { draws, anchor, anchored };
  }
}
