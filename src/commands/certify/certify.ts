import { GATES, PREMISES } from "../../analysis/theory/certificates.js";
import { judge } from "../../analysis/theory/judge.js";
import type { Placed } from "../../report/verdicts.js";
import { sha256 } from "../../runner/code-hash.js";
import type { Uses } from "../../scenario/design.js";
import { cellsOf } from "../../session/cells.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import { setUp } from "../../session/setup.js";
import { joinLists, type Tables } from "../../session/tables.js";
import { layersOf } from "../../session/uses.js";
import type { Case } from "../check/cases.js";
import { FROM_LOGS, planLogged } from "../check/logs.js";
import { planTrials } from "../check/trials.js";
import { type ClauseRow, judgeCase, type StudyEffects } from "../check/verdicts.js";
import type { Study } from "../study.js";
import { calmAndAttacked } from "./arms.js";
import { type Certification, certificationOf } from "./cases.js";
import { loggedCertification } from "./logs.js";

export interface CertificateRow extends Placed {
  /** Whether all six gates passed. */
  certified: boolean;
  /** SHA-256 of the margins, α, the variants' names and the attack's budget. */
  marginsHash: string;
  /** Set if an experiment's logs were judged, and nothing was simulated. */
  source?: "logs";
}

export interface CertifyOptions extends StudyOptions {
  /** A folder of an experiment's logs to judge. Nothing is simulated. */
  logs?: string;
}

export interface GateRow extends Placed {
  /** The `condition` of its rows in `clauses`. */
  gate: string;
  verdict: "pass" | "fail" | "inconclusive";
  /** What passing means. */
  statement: string;
}

/** One of the conditions under which uncorrelated errors imply independence, and the test that stands for it. */
export interface PremiseRow extends GateRow {
  premise: string;
}

type CertifyLists = { certificates: CertificateRow[]; gates: GateRow[]; premises: PremiseRow[]; clauses: ClauseRow[] };
export type CertifyResult = Tables<CertifyLists>;

const certifyUses = (): Uses => ({
  worlds: ({ arms, domains }) => [
    [],
    ...[...layersOf(arms, ["arms"]), ...layersOf(domains, ["domains"])].map((layer) => [layer]),
  ],
  measures: () => ["evidence", "curves"],
});

export const CERTIFY_RULES = { uses: certifyUses, armsOf: calmAndAttacked };

export async function planCertify(scenario: ScenarioSource, options: CertifyOptions): Promise<Study<CertifyLists>> {
  const setup = await setUp(scenario, options, CERTIFY_RULES);
  if (options.logs !== undefined) {
    return planLogged(setup, options.logs, (cell, experiment) => () => {
      const { studies, ...certification } = loggedCertification(setup, cell, experiment);
      const lists = judgeCell(certification, studies);
      return { ...lists, certificates: lists.certificates.map((row) => ({ ...row, ...FROM_LOGS })) };
    });
  }
  const { design, plans } = setup;
  const cells = Array.from(cellsOf(design), (cell) => certificationOf(design, cell, plans));
  const cases = cells.flatMap((own) => own.cases);
  return planTrials(setup, cases, 1, (studies) =>
    joinLists(cells.map((own) => judgeCell(own, studies.splice(0, own.cases.length)))),
  );
}

function judgeCell({ terms, cases }: Certification<Case>, studies: readonly StudyEffects[][]): CertifyLists {
  const { scenario, cell, alpha, attack } = cases[0];
  const judged = cases.map((own, k) => judgeCase(own, studies[k], judge, 1));
  const rowOf = ({ name }: { name: string }): GateRow => {
    const [{ verdict, consequence }] = judged[cases.findIndex(({ subject }) => subject.name === name)].verdicts;
    return { scenario, cell, gate: name, verdict: verdict as GateRow["verdict"], statement: consequence };
  };
  const gates = GATES.map(rowOf);
  const marginsHash = sha256(JSON.stringify([alpha, terms.margins, terms.variants, attack]));
  return {
    certificates: [{ scenario, cell, certified: gates.every(({ verdict }) => verdict === "pass"), marginsHash }],
    gates,
    premises: Object.entries(PREMISES).map(([premise, test]) => ({ premise, ...rowOf(test) })),
    clauses: judged.flatMap(({ clauses }) => clauses),
  };
}
