import { groupBy } from "../../kernel/groups.js";
import type { Content, Document, Plain, Stored, Table } from "../../report/document.js";
import { assignments, fixed, interval, listed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { rowsAt, tally, verdictTable } from "../../report/verdicts.js";
import type { DiagnoseResult } from "./diagnose.js";
import type { DiagnosisRow, RemedyRow, SignRow } from "./rows.js";

export function present(result: Plain<DiagnoseResult>, _labels: Labels, stored?: Stored): Document {
  const { diagnoses, signs } = result;
  const manyDomains = new Set(diagnoses.map(({ domain }) => domain)).size > 1;
  const overview = diagnoses
    .filter(({ verdict }) => verdict !== "unsupported")
    .map((row) => ({
      ...row,
      scenario: manyDomains ? `${row.arm}, ${row.domain}` : row.arm,
      subject: row.detector,
      note: row.verdict === "detected" ? row.failure : "",
    }));
  const arms = groupBy(diagnoses, ({ cell, domain, arm }) => JSON.stringify([cell, domain, arm]));
  return {
    finding: stored && findingOf(diagnoses),
    content: [
      stored && verdictTable("Verdicts", "detector", overview),
      arms.map(([first]) => armSection(first, result, manyDomains)),
      diagnoses[0]?.studies === 1 && { items: [...new Set(signs.map(({ sign, about }) => `${sign}: ${about}`))] },
      "A detector fires when the one-sided lower bound of each of its signs is above the threshold.",
    ],
  };
}

function findingOf(diagnoses: readonly DiagnosisRow[]): string {
  const own = diagnoses.filter(({ arm }) => arm === "system");
  const detected = own.filter(({ verdict }) => verdict === "detected");
  const names = [...new Set(detected.map(({ detector }) => detector))];
  const others = tally(own.filter((row) => !detected.includes(row)).map(({ verdict }) => verdict));
  const several = groupBy(own, ({ detector }) => detector)[0].length > 1;
  const lead =
    names.length === 0
      ? "No failure is detected in the simulated system"
      : `The simulated system shows ${listed(names)}${several ? " in at least one cell or domain" : ""}`;
  const usually = own[0].studies > 1 ? `, by the commonest verdict of ${own[0].studies} studies` : "";
  return `${lead}${usually}${others.length > 0 ? `; the ${names.length > 0 ? "other " : ""}verdicts are ${listed(others)}` : ""}.`;
}

/** All that was found in the cell, domain and arm of `place`. */
function armSection(place: DiagnosisRow, result: Plain<DiagnoseResult>, manyDomains: boolean): Content {
  const { scenario, cell, domain, arm, studies } = place;
  const here = <Row extends DiagnosisRow | SignRow | RemedyRow>(rows: Row[]): Row[] =>
    rowsAt(place, rows).filter((row) => row.domain === domain && row.arm === arm);
  const diagnoses = here(result.diagnoses);
  const supported = diagnoses.filter(({ reason }) => reason === null);
  const notes = diagnoses.flatMap(({ detector, verdict, failure, reason }) => {
    if (reason) return `${detector} is unsupported: ${reason}`;
    return verdict === "detected" ? `${detector} is detected: ${failure}` : [];
  });
  return {
    heading: [scenario, ...assignments(cell, "="), manyDomains && domain, `arm ${arm}`].filter(Boolean).join(", "),
    content: [
      studies > 1 ? ratesTable(supported) : signsTable(supported, here(result.signs)),
      { items: notes },
      {
        header: ["change from the scenario", "estimate", "95% interval", "note"],
        rows: here(result.remedies).map((row) => [
          row.metric,
          fixed(row.estimate),
          interval(row.lower, row.upper),
          row.reason ?? undefined,
        ]),
      },
    ],
  };
}

function signsTable(diagnoses: readonly DiagnosisRow[], signs: readonly SignRow[]): Table {
  return {
    header: ["detector", "verdict", "sign", "estimate", "bounds", "threshold"],
    rows: diagnoses.flatMap(({ detector, verdict }) =>
      signs
        .filter((row) => row.detector === detector)
        .map(({ sign, estimate, lower, upper, margin }, k) => [
          ...(k === 0 ? [detector, verdict] : ["", ""]),
          ...[sign, fixed(estimate, 3), interval(lower, upper, 3), margin],
        ]),
    ),
  };
}

function ratesTable(diagnoses: readonly DiagnosisRow[]): Table {
  const verdicts = ["detected", "inconclusive", "clear"];
  return {
    header: ["detector", ...verdicts, "studies"],
    rows: diagnoses.map((row) => [row.detector, ...verdicts.map((word) => fixed(row.rates?.[word], 2)), row.studies]),
  };
}
