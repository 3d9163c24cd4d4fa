import { type AnswerAuditOptions, auditAnswers } from "../../analysis/audit/answers.js";
import type { ComparisonRow } from "../../analysis/audit/answers-compare.js";
import { SPLITS } from "../../analysis/audit/answers-parts.js";
import { auditBeliefs, type BeliefAuditOptions } from "../../analysis/audit/beliefs.js";
import { auditClaims, type ClaimAuditOptions } from "../../analysis/audit/claims.js";
import { auditExperiment } from "../../analysis/audit/experiment.js";
import { logKind } from "../../analysis/logs/detect.js";
import { isExperiment, readExperiment } from "../../analysis/logs/experiment-design.js";
import { findLogs } from "../../analysis/logs/find-logs.js";
import { readLog } from "../../analysis/logs/read-log.js";
import type { Audited, HalfLifeRow, SummaryRow } from "../../analysis/rows.js";
import { InputError } from "../../kernel/input-error.js";
import type { Plain } from "../../report/document.js";
import type { StudyOptions } from "../../session/options.js";
import type { Row, Tables } from "../../session/tables.js";
import { LOG_OPTIONS } from "../shared-options.js";

export interface AuditOptions
  extends AnswerAuditOptions,
    ClaimAuditOptions,
    BeliefAuditOptions,
    Pick<StudyOptions, "signal"> {}

export interface UnavailableRow extends Row {
  metric: string;
  reason: string;
}

export interface NoteRow extends Row {
  note: string;
}

export type AuditResult = Tables<{
  summary: SummaryRow[];
  /** Empty without `compare`. */
  comparisons: ComparisonRow[];
  /** Empty without a claim log of several rounds. */
  halfLife: HalfLifeRow[];
  unavailable: UnavailableRow[];
  notes: NoteRow[];
}>;

function experimentAudit(folder: string, count: number, options: AuditOptions): Plain<AuditResult> {
  if (count > 1) throw new InputError(`${folder} holds an experiment, which is audited alone`);
  const given = [...Object.keys(LOG_OPTIONS), "by", "compare", "cost"].find(
    (name) => options[name as keyof AuditOptions] !== undefined,
  );
  if (given) throw new InputError(`the option ${given} is not for an experiment's folder`);
  const { summary, unavailable, notes } = auditExperiment(readExperiment(folder));
  return { summary, comparisons: [], halfLife: [], unavailable, notes: notes.map((note) => ({ note })) };
}

/** The measures, on real logs. Files of one kind are read as one log. */
export async function audit(logs: string | readonly string[], options: AuditOptions = {}): Promise<Plain<AuditResult>> {
  const experiment = [logs].flat().find(isExperiment);
  if (experiment !== undefined) return experimentAudit(experiment, [logs].flat().length, options);
  const { files, models, notes: passedOver } = findLogs([logs].flat(), options);
  const { by } = options;
  if (files.length === 0) throw new InputError("audit needs a log");
  if (by !== undefined && !SPLITS.includes(by)) throw new InputError(`by must be ${SPLITS.join(" or ")}`);
  const kinds = files.map((file) => logKind(file, options));
  const [answers, claims, beliefs] = ["answers", "claims", "beliefs"].map((kind) =>
    files.filter((_, k) => kinds[k] === kind),
  );
  if (by && answers.length === 0) throw new InputError("--by splits an answer log, and none was given");
  for (const option of ["ignore", "cluster", "compare"] as const) {
    if (options[option]?.length && answers.length === 0)
      throw new InputError(`--${option} is for an answer log, and none was given`);
  }
  const parts: (Audited & { comparisons?: ComparisonRow[] })[] = [];
  if (answers.length > 0) parts.push(auditAnswers(readLog(answers, { ...options, models }), options));
  if (claims.length > 0) parts.push(await auditClaims(claims, options));
  if (beliefs.length > 0) parts.push(await auditBeliefs(beliefs, options));
  const summary = parts.flatMap((part) => part.summary);
  const comparisons = parts.flatMap((part) => part.comparisons ?? []);
  const halfLife = parts.flatMap((part) => part.halfLife ?? []);
  // A metric is not listed as unavailable if another kind of log gives it.
  const named = parts.map((part) => new Set(part.summary.map(({ metric }) => metric)));
  const elsewhere = (metric: string, own: number): boolean =>
    parts.some((part, k) => k !== own && (named[k].has(metric) || (metric === "halfLife" && part.halfLife?.length)));
  const lacking = parts.flatMap((part, k) => part.unavailable.filter(({ metric }) => !elsewhere(metric, k)));
  const unavailable: UnavailableRow[] = [...new Map(lacking.map((row) => [row.metric, row])).values()];
  const notes: NoteRow[] = [...passedOver, ...parts.flatMap((part) => part.notes)].map((note) => ({ note }));
  return { summary, comparisons, halfLife, unavailable, notes };
}
