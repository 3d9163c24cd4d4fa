import { isDeepStrictEqual } from "node:util";
import type { Pool } from "../analysis/inference/power/pool.js";
import type { StudyRow } from "../analysis/inference/power/tally.js";
import { Key } from "../kernel/key.js";
import type { Scenario } from "../scenario/schema.js";
import { cumulativeShares } from "../stats/sums.js";
import { ArmPlayer } from "./arm-player.js";
import type { Plans } from "./plans.js";
import { withoutUnasked } from "./shortcuts.js";
import type { Experiment } from "./studies.js";
import { rowPricer } from "./study-cost.js";

/** Gives the rows of one study after another. A study's number alone fixes them. */
interface RowSource {
  open(study: number): void;
  draw(index: number): StudyRow;
}

function blankRow({ arms, hypotheses }: Experiment): StudyRow {
  return { outcomes: hypotheses.map(() => new Float64Array(arms.length)), record: undefined, cost: 0 };
}

/** Plays every arm in the engine. */
export function playedRows(experiment: Experiment, plans: Plans): RowSource & { readonly players: ArmPlayer[] } {
  const { arms, hypotheses, unit, allocation } = experiment;
  const choices = hypotheses.map(({ outcome }) => outcome);
  // A user's test is handed the first arm's record, and may read any agent in it.
  const isRead = hypotheses.some(({ test }) => plans.registry.get("test", test).outside);
  const played = (scenario: Scenario): Scenario => (isRead ? scenario : withoutUnasked(plans.plan(scenario), choices));
  const own = arms.map(({ scenario, exchangedFor, ...arm }) => {
    const lean = { ...arm, scenario: played(scenario), exchangedFor: exchangedFor && played(exchangedFor) };
    return new ArmPlayer(lean, choices, unit === "tasks", plans);
  });
  // An arm that is the same as a later one, down to its random numbers, takes that one's row. The first arm's record is read, so it plays its own.
  const copied = arms.map(({ scenario, keys, exchangedFor }, arm) =>
    arm === 0
      ? 0
      : arms.findLastIndex((other) =>
          isDeepStrictEqual([other.scenario, other.keys, other.exchangedFor], [scenario, keys, exchangedFor]),
        ),
  );
  const players = copied.map((arm) => own[arm]);
  const priceOfRow = rowPricer(
    players,
    arms.map(({ keys }) => keys.response),
    arms.map((_, arm) => allocation?.[arm] ?? 1),
  );
  const row = blankRow(experiment);
  if (unit === "tasks") row.record = players[0].record;
  return {
    players,
    open(study): void {
      for (const player of players) player.open(study);
    },
    draw(index): StudyRow {
      // The first arm is played last, since equal arms share buffers and its record is read afterwards.
      for (let arm = players.length - 1; arm >= 0; arm--) {
        const player = players[arm];
        if (copied[arm] === arm) player.play(index);
        for (let k = 0; k < choices.length; k++)
          row.outcomes[k][arm] = copied[arm] === arm ? player.outcomes[k]() : row.outcomes[k][copied[arm]];
      }
      row.cost = priceOfRow();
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
