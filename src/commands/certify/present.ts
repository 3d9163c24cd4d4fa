import { groupBy } from "../../kernel/groups.js";
import type { Content, Document, Plain, Stored } from "../../report/document.js";
import { listed } from "../../report/format.js";
import type { Labels } from "../../report/labels.js";
import { placeOf, READING_BOUNDS, rowsAt, verdictTable } from "../../report/verdicts.js";
import { clauseTable } from "../check/present.js";
import { leftOutOf, OF_LOGS } from "../check/present-logs.js";
import type { ClauseRow } from "../check/verdicts.js";
import type { CertificateRow, CertifyResult, GateRow } from "./certify.js";

type Lists = Plain<CertifyResult>;

export function present(result: Lists, _labels: Labels, stored?: Stored): Document {
  const overview = result.gates.map((row) => ({ ...row, subject: row.gate, note: `It passes if ${row.statement}.` }));
  const logged = result.certificates[0].source === "logs";
  return {
    finding: stored && findingOf(result, logged ? "logged" : "simulated"),
    ...(logged && { caveat: OF_LOGS }),
    content: [
      stored && [verdictTable("The six gates", "gate", overview), READING_BOUNDS],
      result.certificates.map((row, _, all) => {
        const content = certificate(row, result);
        return stored && all.length > 1 ? { heading: placeOf(row), content } : content;
      }),
      // A page says this under its finding.
      !stored && (logged ? OF_LOGS : "A simulation is no evidence about real models."),
    ],
  };
}

function findingOf({ certificates, gates }: Lists, kind: string): string {
  const count = certificates.filter(({ certified }) => certified).length;
  if (certificates.length > 1)
    return `The simulated system passes all six gates in ${count} of ${certificates.length} cells.`;
  if (count === 1) return `The ${kind} system is certified: it passes all six gates.`;
  const unmet = Object.entries({ fail: "fails", inconclusive: "is inconclusive on" }).flatMap(([word, verb]) => {
    const names = gates.filter(({ verdict }) => verdict === word).map(({ gate }) => gate);
    return names.length > 0 ? [`${verb} the ${listed(names)} gate${names.length > 1 ? "s" : ""}`] : [];
  });
  return `The ${kind} system is not certified: it ${unmet.join(", and ")}.`;
}

function certificate({ scenario, cell = {}, certified, marginsHash = "" }: CertificateRow, lists: Lists): Content {
  const place = { scenario, cell };
  const gates = rowsAt(place, lists.gates);
  const premises = rowsAt(place, lists.premises);
  const clauses = rowsAt(place, lists.clauses);
  const others = premises.filter((premise) => !gates.some(({ gate }) => gate === premise.gate));
  const unmet = gates.filter(({ verdict }) => verdict !== "pass").map(({ gate, verdict }) => `${gate}: ${verdict}`);
  return [
    gates.map((gate) => gateSection(gate, clauses)),
    {
      heading: "Uncorrelated errors imply independence under six conditions, which do not decide the certificate:",
      content: {
        header: ["condition", "verdict", "tested by"],
        rows: premises.map(({ premise, verdict, gate }) => [premise, verdict, gate]),
      },
    },
    others.map((premise) => gateSection(premise, clauses)),
    `Bounds are one-sided. Margins ${marginsHash.slice(0, 16)}`,
    `${placeOf(place)}: ${certified ? "certified: all six gates pass" : `not certified (${unmet.join("; ")})`}`,
  ];
}

function gateSection({ gate, verdict, statement }: GateRow, clauses: readonly ClauseRow[]): Content {
  const own = clauses.filter(({ condition }) => condition === gate);
  // A clause that is repeated in each variant is explained once.
  const meanings = groupBy(own, ({ about }) => about).map(([{ clause, about }]) => `${clause.split(",")[0]}: ${about}`);
  const doubts = own.flatMap(({ estimate, reason }) => (reason && estimate !== null ? [`Open: ${reason}`] : []));
  const gaps = groupBy(
    own.filter(({ estimate }) => estimate === null),
    ({ reason }) => reason,
  ).map((alike) => `No estimate of ${alike.map(({ clause }) => clause).join("; ")}: ${alike[0].reason}`);
  return {
    heading: `${gate}: ${verdict}. It passes if ${statement}.`,
    content: [clauseTable(own), { items: [...meanings, ...new Set(doubts), ...gaps, ...leftOutOf(own)] }],
  };
}
