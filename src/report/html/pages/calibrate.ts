import type { Calibration } from "../../../study/calibrate.js";
import { fixed } from "../../text.js";
import type { Stored } from "../contents.js";
import { calibrationFit, fitName, fitRole } from "../figures/calibration-fit.js";
import { subPanels } from "../figures/sub-panels.js";
import type { Content, Table } from "../parts.js";
import { counted, listed, stated } from "../values.js";

type Lists = Stored<Calibration>["lists"];

function findingOf({ fit, items }: Lists): string {
  const missed = fit.filter((row) => row.missed);
  const aimed = missed.length + fit.filter(({ matched }) => matched).length;
  const [worst] = fit
    .filter((row) => row.observed !== null && !row.matched && !row.missed)
    .map((row) => ({ row, miss: Math.abs(row.fitted - (row.observed ?? 0)) }))
    .sort((a, b) => b.miss - a.miss);
  const clauses = [
    aimed > 0 &&
      `matches ${aimed - missed.length} of the ${aimed === 1 ? "1 quantity" : `${aimed} quantities`} that the fit aimed at`,
    missed.length > 0 && `misses ${listed(missed.map(fitName))}`,
    worst &&
      `is furthest from the log, among those not fitted, in ${fitName(worst.row)}: ${fixed(worst.row.fitted, 3)} against ${fixed(worst.row.observed, 3)}`,
  ].filter((clause) => typeof clause === "string");
  return `The scenario fitted to ${counted(items, "item")} ${clauses.join(", and ") || "has nothing in the log to be held against"}.`;
}

export function calibratePage({ lists }: Stored<Calibration>): Content {
  const { fit, agents, parameters, notes } = lists;
  const fitTable: Table = {
    title: "The fit",
    header: ["quantity", "log", "scenario", "role", "note"],
    rows: fit.map((row) => [
      fitName(row),
      fixed(row.observed, 3),
      fixed(row.fitted, 3),
      fitRole(row),
      row.reason ?? "",
    ]),
  };
  const parameterTable: Table = {
    title: "Fitted parameters",
    header: ["parameter", "estimate (95% interval)", "note"],
    rows: parameters.map((row) => [
      row.path.replace(/^agents\.(\d+)\./, (path, k) => (agents[k] ? `${agents[k].name}: ` : path)) +
        (row.part === null ? "" : ` (${row.part})`),
      stated(row),
      row.reason ?? "",
    ]),
  };
  return {
    finding: findingOf(lists),
    parts: [
      ...(fit.length > 0 ? [calibrationFit(fit)] : []),
      ...(lists.subPanels.length > 0 ? [subPanels(lists.subPanels)] : []),
      ...notes.map((note) => `Note: ${note}`),
      fitTable,
      parameterTable,
    ],
  };
}
