import { type Forecast, forecastOf, type Miss, weightedSum, withBothErrors } from "../analysis/inference/forecast.js";
import type { Estimate, Quantity } from "../analysis/measures/measure.js";
import { keyOf, type SummaryRow } from "../analysis/rows.js";
import type { SimulatedCell } from "../session/cells.js";
import { summarise } from "../session/summary.js";
import { sourceOf } from "./anchor.js";
import type { PilotRuns } from "./forecaster.js";
import { subjectKey } from "./log-rows.js";

/** A row of a summary, as a forecast for real items. */
interface ForecastRow {
  readonly row: SummaryRow;
  /** Absent if the row has no value, or the scenario no pilot. */
  readonly forecast?: Forecast;
}

const valuesOf = (simulated: SimulatedCell, key: (row: SummaryRow) => string): Map<string, number> =>
  new Map(summarise(simulated).map((row) => [key(row), row.estimate ?? Number.NaN]));

/** The values that each metric can take, by its group and name. */
function rangesOf({ tally }: SimulatedCell): Map<string, Quantity["range"]> {
  return new Map(
    tally.measures.flatMap((measure, group) =>
      [...measure.quantities(), ...(measure.history?.quantities() ?? [])].map(
        ({ metric, range }) => [`${tally.groups[group]} ${metric}`, range] as const,
      ),
    ),
  );
}

/**
 * A perfect record's interval reaches only downward, and shrinking moves it down as a whole. The log's own value is
 * never ruled out by that.
 */
function reaching(own: Estimate, value: number): Estimate {
  const { lower, upper } = own;
  return lower === null || upper === null
    ? own
    : { ...own, lower: Math.min(lower, value), upper: Math.max(upper, value) };
}

/** Corrects the rows of a run by the pilot's log, and widens their intervals by the pilot's sampling error. */
export function forecastRows(simulated: SimulatedCell, rows: readonly SummaryRow[], pilot?: PilotRuns): ForecastRow[] {
  return rows.map(rowForecaster(simulated, pilot));
}

/** The same, for rows that come one at a time. */
export function rowForecaster(simulated: SimulatedCell, pilot?: PilotRuns): (row: SummaryRow) => ForecastRow {
  if (!pilot) return (row) => ({ row });
  const { anchor, anchored } = pilot;
  const ranges = rangesOf(simulated);
  const draws = pilot.draws.map((drawn) => valuesOf(drawn, keyOf));
  // Turns past the log's last are corrected as that one is.
  const lastTurn = (anchor?.excerpt.turns ?? 0) + 1;
  const loggedKey = ({ metric, agent, turn }: SummaryRow): string =>
    subjectKey(metric, agent, typeof turn === "number" ? Math.min(turn, lastTurn) : null);
  const [missed] = anchored?.model.map((own) => valuesOf(own, loggedKey)) ?? [];
  const missedInDraws = anchored?.draws.map((drawn) => valuesOf(drawn, loggedKey)) ?? [];

  return (row) => {
    const { estimate, se, metric, agent, group } = row;
    const range = ranges.get(`${group} ${metric}`);
    // A row that no quantity gives is a conclusion, such as the name of a stage, and not a number to be forecast.
    if (estimate === null || !range) return { row };
    const model = { estimate, draws: draws.map((values) => values.get(keyOf(row)) ?? Number.NaN) };
    const key = loggedKey(row);
    const logged = ["accuracy", "errors"].includes(group) ? anchored?.rows().get(key) : undefined;
    const inAnchor = {
      estimate: missed ? (missed.get(key) ?? Number.NaN) : estimate,
      draws: anchor?.isArm ? model.draws : missedInDraws.map((values) => values.get(key) ?? Number.NaN),
    };
    // An agent's own accuracy was shrunk on purpose, so it takes the log's error and not its value.
    const isShrunk = metric === "memberAccuracy" && agent !== null;
    const miss: Miss | undefined =
      logged && Number.isFinite(inAnchor.estimate)
        ? { ...logged, model: isShrunk ? { ...inAnchor, estimate: logged.log.estimate } : inAnchor }
        : undefined;
    const forecast = forecastOf(model, miss);
    const exact = miss !== undefined && !missed && !isShrunk;
    const { reason: _, ...known } = row;
    const source = sourceOf(miss && anchor);
    const widened = withBothErrors(row, forecast, { range, log: miss && logged?.interval, exact });
    const both = miss && source === "log" ? reaching(widened, miss.log.estimate) : widened;
    return {
      row: { ...(both.se === null ? row : known), ...both, simulated: estimate, simulationSe: se, source },
      forecast,
    };
  };
}

/** The difference of two forecasts, given that of the simulated values. */
export function forecastDifference(simulated: Estimate, own?: Forecast, other?: Forecast): Estimate {
  return own && other ? withBothErrors(simulated, weightedSum([1, -1], [own, other])) : simulated;
}
