import type { ArmBlocks } from "../../analysis/inference/difference.js";
import { type Forecast, forecastOf, withBothErrors } from "../../analysis/inference/forecast.js";
import { halfMargin } from "../../analysis/inference/half-margin.js";
import { lastGate } from "../../analysis/measures/dynamics/counts.js";
import type { Estimate } from "../../analysis/measures/measure.js";
import { NO_ESTIMATE } from "../../analysis/measures/measure.js";
import type { SummaryRow } from "../../analysis/rows.js";
import type { Plans } from "../../experiment/plans.js";
import { allOf } from "../../experiment/tally.js";
import type { PilotRuns } from "../../forecast/forecaster.js";
import { forecastRows } from "../../forecast/rows.js";
import { InputError } from "../../kernel/input-error.js";
import { suggest } from "../../kernel/suggest.js";
import type { ThresholdSettings } from "../../scenario/run-schema.js";
import type { Scenario } from "../../scenario/schema.js";
import { blankCell, type SimulatedCell } from "../../session/cells.js";
import { checkSums } from "../../session/sizes.js";
import { summarise } from "../../session/summary.js";
import { checkHalfLife } from "../half-life/selectivity.js";
import { choiceList, qualifiersOf } from "../run/rows.js";

export const HALF_LIFE = "halfLife";

const NO_ROW = { ...NO_ESTIMATE, reason: "the summary has no such row" };

/** With `labels`, these choose among the rows of a metric in one round. */
const FIELDS = ["stage", "agent"] as const;

/** How to read the searched number off one scenario. */
export interface Gauge {
  /** What to simulate: the scenario with only the measure that is read. */
  readonly scenario: Scenario;
  sample(simulated: SimulatedCell): ArmBlocks;
  /** The same number as a forecast from the scenario's pilot. */
  forecast(simulated: SimulatedCell, pilot: PilotRuns): { row: Estimate; forecast?: Forecast };
}

function halfLifeGauge(given: Scenario, { value }: ThresholdSettings, plans: Plans): Gauge {
  const scenario = { ...given, measures: ["transmission"] };
  checkHalfLife(scenario, plans);
  if (scenario.replicates < 2)
    throw new InputError("a half-life's threshold takes 2 or more replicates", ["replicates"]);
  if (scenario.rounds - 1 < value) {
    const cause = `rounds 0 to ${scenario.rounds - 1} cannot show whether a half-life passes ${value}`;
    throw new InputError(`${cause}; it takes ${Math.ceil(value) + 1} or more`, ["rounds"]);
  }
  const last = lastGate(plans.plan(scenario).layout);
  const sample = ({ tally, blocks }: SimulatedCell): ArmBlocks => {
    const [selectivity] = tally.measures[0]
      .quantities()
      .filter(({ metric, stage }) => metric === "selectivity" && stage === last);
    const inRound = (sums: Float64Array, round: number): number => selectivity.value(tally.sumsOf(0, sums, round));
    return { blocks: blocks.map(allOf), estimate: (some) => halfMargin(some, inRound, value) };
  };
  const read = (simulated: SimulatedCell): Estimate => sample(simulated).estimate(simulated.blocks.map(allOf));
  return {
    scenario,
    sample,
    forecast(simulated, pilot) {
      const row = read(simulated);
      if (row.estimate === null) return { row };
      const draws = pilot.draws.map((drawn) => read(drawn).estimate ?? Number.NaN);
      return { row: withBothErrors(row, forecastOf({ estimate: row.estimate, draws })) };
    },
  };
}

/** Refuses settings that name no one number of this scenario. */
export function gaugeOf(given: Scenario, settings: ThresholdSettings, plans: Plans): Gauge {
  if (settings.metric === HALF_LIFE) return halfLifeGauge(given, settings, plans);
  const { metric, round = given.rounds - 1 } = settings;
  if (round >= given.rounds) throw new InputError(`the rounds are 0 to ${given.rounds - 1}`, ["threshold", "round"]);
  const nothing = blankCell(given, plans);
  const { tally } = nothing;
  // A metric that no round gives alone is read from the whole history.
  const lasting =
    tally.measures.some(({ history }) => history) &&
    !tally.measures.some((measure) => measure.quantities().some((own) => own.metric === metric));
  const rowsOf = (simulated: SimulatedCell, blocks: readonly Float64Array[]): SummaryRow[] =>
    lasting
      ? summarise({ ...simulated, blocks: [...blocks] }).filter((row) => (row.round ?? round) === round)
      : oneRoundRows(simulated, blocks);
  // The summary of no data names the rows, except the points of a curve, which only its quantities name.
  const blank = rowsOf(nothing, nothing.blocks.map(allOf));
  const known = [
    ...blank,
    ...tally.measures.flatMap((measure, k) =>
      measure.quantities().map(({ metric }) => ({ metric, group: tally.groups[k] })),
    ),
  ];
  const group = known.find((row) => row.metric === metric)?.group;
  if (group === undefined) {
    const nearest = suggest(metric, [...new Set([HALF_LIFE, ...known.map((row) => row.metric)])]);
    throw new InputError(`the measures (${tally.groups.join(", ")}) give no "${metric}"${nearest}`, [
      "threshold",
      "metric",
    ]);
  }
  if (blank.some((row) => row.metric === metric) && !pick(blank, settings)) refuseChoice(blank, settings);
  const scenario = { ...given, measures: [group] };
  checkSums(scenario, plans);
  return {
    scenario,
    sample: (simulated) => ({
      blocks: lasting
        ? simulated.blocks.map(allOf)
        : simulated.blocks.map((block) => simulated.tally.sumsOf(0, block, round)),
      estimate(blocks): Estimate {
        const { estimate, se, lower, upper, reason } = pick(rowsOf(simulated, blocks), settings) ?? NO_ROW;
        return { estimate, se, lower, upper, reason };
      },
    }),
    forecast(simulated, pilot) {
      const picked = pick(
        summarise(simulated).filter((row) => (row.round ?? round) === round),
        settings,
      );
      if (!picked) return { row: NO_ROW };
      const [{ row, forecast }] = forecastRows(simulated, [picked], pilot);
      const { estimate, se, lower, upper, reason } = row;
      return { row: { estimate, se, lower, upper, reason }, forecast };
    },
  };
}

/** The summary of blocks that hold one round. */
function oneRoundRows(simulated: SimulatedCell, blocks: readonly Float64Array[]): SummaryRow[] {
  const { plan } = simulated;
  return summarise({ ...simulated, plan: { ...plan, scenario: { ...plan.scenario, rounds: 1 } }, blocks: [...blocks] });
}

/** Of the rows that fit the settings, the one with fewest qualifiers: the whole group's before each agent's. */
function pick(rows: readonly SummaryRow[], settings: ThresholdSettings): SummaryRow | undefined {
  const { metric, stage, agent, labels } = settings;
  const wanted = Object.entries({ ...labels, metric, stage, agent }).filter(([, value]) => value !== undefined);
  const count = (row: SummaryRow): number => qualifiersOf(row, FIELDS).length;
  const [best, next] = rows
    .filter((row) => wanted.every(([key, value]) => row[key] === value))
    .sort((a, b) => count(a) - count(b));
  if (next && count(next) === count(best)) refuseChoice(rows, settings);
  return best;
}

function refuseChoice(rows: readonly SummaryRow[], { metric }: ThresholdSettings): never {
  const named = rows.filter((row) => row.metric === metric);
  throw new InputError(choiceList(named, FIELDS), ["threshold", "metric"]);
}
