import { mergedPools, type Pool } from "../analysis/inference/power/pool.js";
import type { StudyRow } from "../analysis/inference/power/tally.js";
import { Key } from "../kernel/key.js";
import { cumulativeShares } from "../stats/sums.js";
import { ArmPlayer } from "./arm-player.js";
import type { Plans } from "./plans.js";
import type { Experiment } from "./studies.js";

/** Gives the rows of one study after another. A study's number alone fixes them. */
export interface RowSource {
  open(study: number): void;
  draw(index: number): StudyRow;
}

function blankRow({ arms, hypotheses }: Experiment): StudyRow {
  return { outcomes: hypotheses.map(() => new Float64Array(arms.length)), record: undefined, cost: 0 };
}

/** Plays every arm in the engine. */
export function playedRows(experiment: Experiment, plans: Plans): RowSource {
  const { arms, hypotheses, unit, allocation } = experiment;
  const choices = hypotheses.map(({ outcome }) => outcome);
  const players = arms.map((arm) => new ArmPlayer(arm, choices, unit === "tasks", plans));
  // Arms that share their answers pay for them once, at the price of the costliest. Each pays its own judges.
  const payer = arms.map(({ keys }) => arms.findIndex((other) => other.keys.response === keys.response));
  const paid = new Float64Array(arms.length);
  const shares = Float64Array.from(arms, (_, arm) => allocation?.[arm] ?? 1);
  const row = blankRow(experiment);
  if (unit === "tasks") row.record = players[0].record;
  return {
    open(study): void {
      for (const player of players) player.open(study);
    },
    draw(index): StudyRow {
      row.cost = 0;
      // The first arm is played last, since equal arms share buffers and its record is read afterwards.
      for (let arm = players.length - 1; arm >= 0; arm--) {
        const player = players[arm];
        player.play(index);
        for (let k = 0; k < choices.length; k++) row.outcomes[k][arm] = player.outcomes[k]();
        paid[payer[arm]] = Math.max(paid[payer[arm]], player.cost - player.judgingCost);
        row.cost += shares[arm] * (paid[arm] + player.judgingCost);
        paid[arm] = 0;
      }
      return row;
    },
  };
}

/** Draws rows from a pool. Pools that differ only in their weights then give much the same studies. */
export function pooledRows(experiment: Experiment, { rows, weights, cost }: Pool): RowSource {
  const { length } = experiment.arms;
  const root = Key.fromSeed(experiment.arms[0].scenario.seed, "pool");
  const key = new Key();
  const cumulative = cumulativeShares([...weights]);
  const row = { ...blankRow(experiment), cost };
  return {
    open: (study) => void key.derive(root, study, 0, 0),
    draw(index): StudyRow {
      const place = key.uniform(0, 0, index);
      let low = 0;
      for (let high = cumulative.length - 1; low < high; ) {
        const middle = (low + high) >> 1;
        if (cumulative[middle] < place) low = middle + 1;
        else high = middle;
      }
      const values = rows[low];
      for (let k = 0; k < row.outcomes.length; k++) {
        for (let arm = 0; arm < length; arm++) row.outcomes[k][arm] = values[k * length + arm];
      }
      return row;
    },
  };
}

/** The rows of the studies from `first` up to `end`, each of `size` rows. */
export interface PoolJob {
  readonly experiment: Experiment;
  readonly first: number;
  readonly end: number;
  readonly size: number;
}

export function simulatePool({ experiment, first, end, size }: PoolJob, plans: Plans): Pool {
  const source = playedRows(experiment, plans);
  const rows: number[][] = [];
  let cost = 0;
  for (let study = first; study < end; study++) {
    source.open(study);
    for (let index = 0; index < size; index++) {
      const row = source.draw(index);
      rows.push(row.outcomes.flatMap((outcomes) => [...outcomes]));
      cost += row.cost;
    }
  }
  return mergedPools([{ rows, weights: rows.map(() => 1), cost: cost / rows.length }]);
}
