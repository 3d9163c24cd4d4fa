import { SYSTEM } from "../../analysis/theory/observations.js";
import { groupBy } from "../../kernel/groups.js";
import type { Content, Document, Plain, Stored, Table } from "../../report/document.js";
import { evidenceOf } from "../../report/evidence.js";
import { counted, digitsOfAll, listed, withInterval } from "../../report/format.js";
import { capitalised, type Labels } from "../../report/labels.js";
import { defined, EVIDENCE_WORDS, Places, placeOf, rowsAt, verdictCounts } from "../../report/verdicts.js";
import type { DiagnoseResult } from "./diagnose.js";
import type { DiagnosisRow, RemedyRow, SignRow } from "./rows.js";

type Lists = Plain<DiagnoseResult>;

const WORDS = {
  detector: "a test for one way in which a group can fail",
  sign: "a measured symptom of a failure. Larger is worse",
  detected: "every sign of the failure is shown",
  clear: "a sign of the failure is ruled out, so the system does not have it",
  inconclusive: "the failure is neither detected nor ruled out. A larger study may settle it",
  unsupported: "the failure could not be looked for, since the scenario lacks what its detector needs",
  arm: "a variant of the scenario, played on the same tasks. The arm “system” is the scenario itself",
  plurality: "the answer that most members give",
  ...EVIDENCE_WORDS,
};

const OUTCOMES = {
  detected: "detected",
  clear: "clear (ruled out)",
  inconclusive: "inconclusive",
  unsupported: "unsupported (not testable in this scenario)",
};

export function present(result: Lists, labels: Labels, stored?: Stored): Document {
  const { diagnoses, signs } = result;
  const places = new Places(diagnoses, labels);
  const manyDomains = new Set(diagnoses.map(({ domain }) => domain)).size > 1;
  const settings = groupBy(diagnoses, (row) => `${placeOf(row)}\n${row.domain}`);
  const [finding, ...details] = leadOf(diagnoses, settings.length);
  const onPage = stored !== undefined;
  const meanings = groupBy(signs, signId).map(([row]) => `${capitalised(signLabel(row, labels))}: ${row.about}.`);
  return {
    ...(stored && { finding, details }),
    content: [
      settings.map(([first]) => {
        const content = settingContent(first, result, labels, onPage);
        const heading = `${places.nameOf(first)}${manyDomains ? `, in the domain ${first.domain}` : ""}`;
        return settings.length > 1 ? { heading, content, folded: settings.length > 3 } : content;
      }),
      places.legend(),
      { heading: "What the signs measure", content: { items: meanings } },
      defined(WORDS, labels, onPage),
      !stored && finding,
    ],
  };
}

const spaced = (detector: string): string => detector.replaceAll("-", " ");
const signId = ({ detector, sign }: SignRow): string => `${detector} ${sign}`;

/** The label says which detector the sign is of. */
function signLabel(row: SignRow, labels: Labels): string {
  const label = labels.metric(signId(row), row.detector);
  return `${spaced(row.detector)}, ${label.startsWith(`${row.detector} `) ? label.slice(row.detector.length + 1) : label}`;
}

function leadOf(diagnoses: readonly DiagnosisRow[], settings: number): string[] {
  const isDetected = ({ verdict }: DiagnosisRow): boolean => verdict === "detected";
  const own = diagnoses.filter(({ arm }) => arm === SYSTEM);
  const found = groupBy(own.filter(isDetected), ({ detector }) => detector).map(([row]) => row);
  const where = settings > 1 ? ` in at least one of its ${settings} settings` : "";
  const lead =
    found.length === 0
      ? "No failure is detected in the simulated system"
      : `The simulated system shows ${listed(found.map(({ detector }) => spaced(detector)))}${where}`;
  const usually = own[0].studies > 1 ? `, by the commonest verdict of ${own[0].studies} studies` : "";
  const counts = Object.entries(OUTCOMES).flatMap(([word, meaning]) => {
    const count = own.filter(({ verdict }) => verdict === word).length;
    return count > 0 ? `${count} ${count > 1 ? "are" : "is"} ${meaning}` : [];
  });
  const sought = counted(new Set(own.map(({ detector }) => detector)).size, "failure");
  const scope = settings > 1 ? `Of ${own.length} tests, for ${sought} in each setting` : `Of ${sought} looked for`;
  return [
    `${lead}${usually}.`,
    ...found.map(({ detector, failure }) => `${capitalised(spaced(detector))} means that ${failure}.`),
    `${scope}, ${listed(counts)}.`,
  ];
}

/** All that was found in the cell and domain of `place`. */
function settingContent(place: DiagnosisRow, result: Lists, labels: Labels, onPage: boolean): Content {
  const here = <Row extends DiagnosisRow | SignRow | RemedyRow>(rows: Row[]): Row[] =>
    rowsAt(place, rows).filter(({ domain }) => domain === place.domain);
  const [diagnoses, signs] = [here(result.diagnoses), here(result.signs)];
  const arms = groupBy(diagnoses, ({ arm }) => arm);
  const reasons = groupBy(
    diagnoses.filter(({ reason }) => reason),
    ({ detector, reason }) => `${detector} ${reason}`,
  ).map((alike) => {
    const where = alike.length < arms.length ? ` in ${listed(alike.map(({ arm }) => `“${arm}”`))}` : "";
    return `${capitalised(spaced(alike[0].detector))} is unsupported${where}: ${alike[0].reason}.`;
  });
  return [
    verdictTable(diagnoses),
    "A failure is detected only if all of its signs are shown, and is clear if any is ruled out.",
    { items: reasons },
    arms.map((own) => armSection(own, signs, labels, onPage)),
    {
      heading: "What each arm changes, against the scenario itself",
      content: remedyTable(here(result.remedies), labels),
    },
  ];
}

const detectedFirst = (rows: readonly DiagnosisRow[]): DiagnosisRow[] =>
  rows.toSorted((a, b) => +(b.verdict === "detected") - +(a.verdict === "detected"));

/** A row for each detector that could be used, and a column for each arm. */
function verdictTable(diagnoses: readonly DiagnosisRow[]): Table {
  const arms = [...new Set(diagnoses.map(({ arm }) => arm))];
  const rows = groupBy(detectedFirst(diagnoses), ({ detector }) => detector)
    .filter((own) => own.some(({ verdict }) => verdict !== "unsupported"))
    .map((own) => [
      spaced(own[0].detector),
      own[0].failure,
      ...arms.map((arm) =>
        own
          .filter((row) => row.arm === arm)
          .map(verdictCounts)
          .join(),
      ),
    ]);
  const columns = arms.map((arm) => (arm === SYSTEM ? "verdict" : `in the arm “${arm}”`));
  return { header: ["failure", "meaning", ...columns], rows, stressed: 2 };
}

function armSection(
  diagnoses: readonly DiagnosisRow[],
  signs: readonly SignRow[],
  labels: Labels,
  onPage: boolean,
): Content {
  const [{ arm }] = diagnoses;
  const observed = detectedFirst(diagnoses)
    .flatMap(({ detector }) => signs.filter((row) => row.arm === arm && row.detector === detector))
    .map((row) => ({ ...row, id: signId(row), label: signLabel(row, labels) }));
  const where = arm === SYSTEM ? "the scenario itself" : `the arm “${arm}”`;
  const wording = {
    title: `Signs of failure in ${where}`,
    noun: "sign",
    counts: "the side that points to the failure",
  };
  return {
    heading: `The evidence in ${where}`,
    folded: arm !== SYSTEM,
    content: evidenceOf(observed, wording, onPage),
  };
}

function remedyTable(remedies: readonly RemedyRow[], labels: Labels): Table {
  const metrics = groupBy(remedies, ({ metric }) => metric);
  const digits = digitsOfAll(remedies) || 3;
  return {
    header: ["arm", ...metrics.map(([{ metric }]) => `change in ${labels.metric(metric, "accuracy")} (95% interval)`)],
    rows: groupBy(remedies, ({ arm }) => arm).map((own) => [
      own[0].arm,
      ...own.map(({ estimate, lower, upper, reason }) => reason ?? withInterval(estimate, lower, upper, digits)),
    ]),
  };
}
