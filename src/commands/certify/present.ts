import type { Content, Document, Plain, Section, Stored, Table } from "../../report/document.js";
import { listed } from "../../report/format.js";
import { capitalised, type Labels } from "../../report/labels.js";
import { defined, EVIDENCE_WORDS, Places, rowsAt } from "../../report/verdicts.js";
import { clauseEvidence, clauseLabel, clauseMeanings } from "../check/present-clauses.js";
import { OF_LOGS } from "../check/present-logs.js";
import type { ClauseRow } from "../check/verdicts.js";
import type { CertificateRow, CertifyResult, GateRow } from "./certify.js";

type Lists = Plain<CertifyResult>;

const WORDS = {
  gate: "one of the six tests of a certificate. In a requirement, it is a step at which the system lets claims through or stops them",
  requirement: "one measured effect that a gate asks for",
  pass: "every requirement of the gate is shown",
  fail: "a requirement of the gate is ruled out",
  inconclusive: "no requirement is ruled out, but not all are shown. A larger study may settle it",
  baseline: "what the system is compared with: unless the scenario gives another, one model asked several times",
  variant: "the system with another prompt, temperature, order of speaking or domain",
  "unique sound claim": "a correct claim that rests on evidence which only one member holds",
  ...EVIDENCE_WORDS,
};

export function present(result: Lists, labels: Labels, stored?: Stored): Document {
  const logged = result.certificates[0].source === "logs";
  const places = new Places(result.gates, labels);
  const several = result.certificates.length > 1;
  const onPage = stored !== undefined;
  const outcome = (row: CertificateRow): string => {
    const unmet = rowsAt(row, result.gates).filter(({ verdict }) => verdict !== "pass");
    const why = unmet.map(({ gate, verdict }) => `${gate}: ${verdict}`).join("; ");
    return `${places.nameOf(row)}: ${row.certified ? "certified: all six gates pass" : `not certified (${why})`}`;
  };
  const certificates = result.certificates.map((row) => ({ ...row, cell: row.cell ?? {} }));
  return {
    finding: stored && findingOf(result, logged ? "logged" : "simulated"),
    details: stored && [
      "A certificate says that a group's members contribute independently, and that the group puts this to use. It takes six tests, called gates.",
      ...(several ? [] : result.gates.flatMap((gate) => obstacleOf(gate, result.clauses, labels))),
    ],
    ...(logged && { caveat: OF_LOGS }),
    content: [
      certificates.map((row) => {
        const content = certificate(row, result, labels, onPage);
        return several ? { heading: onPage ? outcome(row) : places.nameOf(row), content, folded: true } : content;
      }),
      places.legend(),
      defined(WORDS, labels, onPage),
      !(onPage && several) && { items: certificates.map(outcome) },
      // A page says this under its finding.
      !stored && (logged ? OF_LOGS : "A simulation is no evidence about real models."),
    ],
  };
}

function findingOf({ certificates, gates }: Lists, kind: string): string {
  const count = certificates.filter(({ certified }) => certified).length;
  if (certificates.length > 1)
    return `The simulated system passes all six gates in ${count} of ${certificates.length} settings.`;
  if (count === 1) return `The ${kind} system is certified: it passes all six gates.`;
  const unmet = Object.entries({ fail: "fails", inconclusive: "is inconclusive on" }).flatMap(([word, verb]) => {
    const names = gates.filter(({ verdict }) => verdict === word).map(({ gate }) => gate);
    return names.length > 0 ? [`${verb} the ${listed(names)} gate${names.length > 1 ? "s" : ""}`] : [];
  });
  return `The ${kind} system is not certified: it ${unmet.join(", and ")}.`;
}

/** The requirements that a gate failed on. */
function obstacleOf({ gate, verdict, statement }: GateRow, clauses: readonly ClauseRow[], labels: Labels): string[] {
  if (verdict !== "fail") return [];
  const unmet = clauses.filter(({ condition, state }) => condition === gate && state === "dead");
  const names = [...new Set(unmet.map((row) => `“${clauseLabel(row, labels)}”`))];
  const named = names.length > 3 ? `${names.length} of its requirements` : listed(names);
  return [`The ${gate} gate asks whether ${statement}. The system falls short on ${named}.`];
}

function certificate(place: CertificateRow, lists: Lists, labels: Labels, onPage: boolean): Content {
  const gates = rowsAt(place, lists.gates);
  const premises = rowsAt(place, lists.premises);
  const clauses = rowsAt(place, lists.clauses);
  const others = premises.filter((premise) => !gates.some(({ gate }) => gate === premise.gate));
  const section = (gate: GateRow): Section => gateSection(gate, clauses, labels, onPage);
  const foldedIfPassed = (gate: GateRow): Section => ({ ...section(gate), folded: gate.verdict === "pass" });
  const [passed, unmet] = [true, false].map((passes) => gates.filter(({ verdict }) => (verdict === "pass") === passes));
  return [
    onPage && gatesTable(gates),
    onPage && unmet.length > 0
      ? [unmet.map(section), { heading: "The gates that pass", content: passed.map(foldedIfPassed) }]
      : gates.map(section),
    {
      heading: "Do uncorrelated errors mean independent members here?",
      content: [
        "They would if all six of these conditions held. This does not decide the certificate.",
        {
          header: ["condition", "verdict", "tested by"],
          rows: premises.map(({ premise, verdict, gate }) => [premise, verdict, gate]),
          stressed: 1,
        },
        others.map(foldedIfPassed),
      ],
    },
    `Fingerprint of the margins: ${place.marginsHash?.slice(0, 16)}`,
  ];
}

function gatesTable(gates: readonly GateRow[]): Table {
  return {
    title: "The six gates",
    header: ["gate", "verdict", "it passes if"],
    rows: gates.map(({ gate, verdict, statement }) => [gate, verdict, statement]),
    stressed: 1,
  };
}

function gateSection(
  { gate, verdict, statement }: GateRow,
  clauses: readonly ClauseRow[],
  labels: Labels,
  onPage: boolean,
): Section {
  const own = clauses.filter(({ condition }) => condition === gate);
  const wording = {
    title: `The evidence on ${gate}`,
    noun: "requirement",
    counts: "the side that meets the requirement",
  };
  return {
    heading: `${capitalised(gate)}: ${verdict}`,
    content: [
      `It passes if ${statement}.`,
      { items: clauseMeanings(own, labels) },
      clauseEvidence(own, wording, labels, onPage),
    ],
  };
}
