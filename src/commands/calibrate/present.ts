import { type HeldOutRow, verdictOn } from "../../calibration/held-out.js";
import { groupBy } from "../../kernel/groups.js";
import type { Content, Document, Stored } from "../../report/document.js";
import { counted, fixed, listed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { LIMITS } from "../../scenario/limits.js";
import type { CalibrateOptions } from "./calibrate.js";
import { fitName, fitRole, heldOutName, keepsLargest, type Lists, largestMisses, TERMS } from "./compared.js";
import { fitFigure, subPanelFigure } from "./figures.js";
import { agentTable, parameterTables } from "./parameter-tables.js";

const WORDS = {
  miss: "the scenario's value less the log's",
  fitted: "the fit aimed at this quantity and reached it, so it is no test of the scenario",
  missed: "the fit aimed at this quantity and fell short",
  "follows from the fit": "each agent's accuracy is fitted, so the best one's is no test of the scenario",
  "not fitted": "the fit did not aim at this quantity, so it tests the scenario",
  "held-out items": "half of the log's items, forecast by a fit to the other half. Each half is held out in turn",
  allowance: "the largest miss on held-out items that still counts as a good fit",
  "sub-panel": "some of the log's agents, voting without the rest",
};

const thousandths = (value: number | null): string => fixed(value, 3);
const withError = (value: number, se: number | null): string =>
  `${thousandths(value)}${se === null ? "" : ` ±${thousandths(se)}`}`;

/** The last argument says where the command wrote the scenario and the fit, which the result does not hold. */
export function present(
  given: Lists,
  usual: Labels,
  stored?: Stored,
  { out, results }: Pick<CalibrateOptions, "out" | "results"> = {},
): Document {
  // Folders from earlier versions lack these two, and `quality`.
  const result = { ...given, turns: given.turns ?? [], heldOut: given.heldOut ?? [] };
  const { items, scenario, fit, subPanels, notes } = result;
  const { tasks, calibration: record } = scenario;
  const labels = usual.with(TERMS);
  const onPage = stored !== undefined;
  const worst = result.quality && result.heldOut.length > 0 ? verdictOn(result.heldOut).worst : undefined;
  const [finding, ...details] = [...qualityText(result, worst, labels), ...largestMisses(result, labels, worst)];
  for (const [title, description] of Object.entries(WORDS)) labels.define({ title, description });
  const draws = record?.draws?.length ?? 0;
  return {
    ...(stored && { finding, details }),
    content: [
      !stored && [finding, { items: details }],
      `The log has ${counted(record?.pilot?.agents ?? 0, "agent")} and ${counted(items, "item")}.${optionsText(tasks?.options)}${draws > 0 ? ` The parameters' intervals come from ${draws} bootstrap refits.` : ""} A number after ± is a standard error. Misses are worked out before rounding.`,
      stored && [fit.length > 0 && fitFigure(fit, labels), subPanels.length > 0 && subPanelFigure(subPanels)],
      fitTable(result, labels),
      heldOutTable(result, labels),
      turnTable(result, labels),
      subPanelTable(result),
      agentTable(result, onPage),
      parameterTables(result, labels, onPage),
      { heading: "Notes", content: { items: notes } },
      out === undefined
        ? !stored && "Pass --out FILE to save the scenario."
        : `Wrote ${out}, ready for run${scenario.power ? ", power and prereg" : ""}.`,
      results && `Stored the fit in ${results}, ready for report.`,
    ],
  };
}

function optionsText(options: number | undefined): string {
  if (!options) return "";
  const cap = options === LIMITS.options ? ", the most that the model allows" : "";
  return ` The scenario gives each task ${options} answer options${cap}.`;
}

const CONSEQUENCES = {
  good: ".",
  fair: ", and chance could explain the excess.",
  poor: ". Trust only the arms that the log itself shows.",
};

/** How good the fit is, and then why. `worst` is the held-out row that the verdict rests on. */
function qualityText({ fit, items, quality, turns }: Lists, worst: HeldOutRow | undefined, labels: Labels): string[] {
  const missed = fit.filter((row) => row.missed).map((row) => `the ${fitName(row, labels)}`);
  const fitted = `The scenario fitted to ${counted(items, "item")}`;
  if (quality) {
    const short = missed.length > 0 ? [`The fit aimed at ${listed(missed)}, and fell short.`] : [];
    if (quality.verdict === "unknown") return [quality.summary, ...short];
    const verdict = `The fit is ${quality.verdict}.`;
    if (!worst) return [verdict, ...short];
    const { turn, forecast, observed, se, yardstick } = worst;
    const when = turns.length > 0 ? ` ${turn === 0 ? "before" : "after"} discussion` : "";
    return [
      verdict,
      "It is judged on held-out items, where each quantity has an allowance. " +
        `The one that does worst against its allowance is the ${heldOutName(worst, labels)}${when}: ` +
        `${thousandths(forecast)} against the log's ${thousandths(observed)} (standard error ${thousandths(se)}). ` +
        `A good fit misses it by at most ${yardstick}${CONSEQUENCES[quality.verdict]}`,
      ...short,
    ];
  }
  if (missed.length > 0) return [`${fitted} misses ${listed(missed)}.`];
  return [`${fitted} ${fit.some((row) => row.matched) ? "matches all" : "has no quantity"} that the fit aimed at.`];
}

function fitTable({ fit, agents }: Lists, labels: Labels): Content {
  return {
    heading: "The log and the fitted scenario",
    content: {
      header: ["quantity", "log", "scenario", "miss", "role"],
      rows: fit.map((row) => [
        `${fitName(row, labels)}${row.metric === "bestAgentAccuracy" ? ` (${agents[0]?.name})` : ""}`,
        thousandths(row.observed),
        withError(row.fitted, row.se),
        thousandths(row.observed === null ? null : row.fitted - row.observed),
        row.reason ?? fitRole(row),
      ]),
    },
  };
}

function turnTable({ turns }: Lists, labels: Labels): Content {
  return {
    heading: "The debate, turn by turn (the vote is not fitted)",
    content: {
      header: ["quantity", "turn", "log", "scenario", "miss"],
      matters: keepsLargest(
        turns.map((row) => ({ starts: [labels.metric(row.metric), row.turn], miss: row.fitted - row.observed })),
      ),
      rows: groupBy(turns, ({ metric }) => metric)
        .flat()
        .map(({ metric, turn, observed, fitted }) => [
          labels.metric(metric),
          turn,
          ...[observed, fitted, fitted - observed].map(thousandths),
        ]),
    },
  };
}

function heldOutTable({ heldOut, turns }: Lists, labels: Labels): Content {
  return {
    heading: "Held-out items (each half is forecast from the other, without correction)",
    content: {
      header: ["quantity", "turn", "log", "forecast", "miss", "allowance"],
      rows: heldOut.map((row) => [
        heldOutName(row, labels),
        turns.length > 0 ? row.turn : undefined,
        ...[row.observed, row.forecast].map(thousandths),
        withError(row.forecast - row.observed, row.se),
        row.yardstick,
      ]),
    },
  };
}

function subPanelTable({ subPanels }: Lists): Content {
  return {
    heading: "The vote's accuracy, on average over sub-panels (not fitted)",
    content: {
      header: ["agents", "items", "log", "scenario", "miss", "if errors were independent"],
      rows: subPanels.map(({ size, items, observed, observedSe, simulated, simulatedSe, independent }) => [
        size,
        items,
        withError(observed, observedSe),
        withError(simulated, simulatedSe),
        ...[simulated - observed, independent].map(thousandths),
      ]),
    },
  };
}
