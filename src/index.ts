export type { Comparison, ComparisonRow } from "./analysis/audit/answers-compare.js";
export type { Split } from "./analysis/audit/answers-parts.js";
export type { DecimalMark } from "./analysis/logs/numbers.js";
export type { LogFormat, ReadOptions } from "./analysis/logs/read-options.js";
export type { HalfLifeRow, SummaryRow } from "./analysis/rows.js";
export { type ClauseEvidence, type Evidence, type Judge, judge, type Verdict } from "./analysis/theory/judge.js";
export * from "./api.js";
export type { FitRow } from "./calibration/comparison.js";
export type { ParameterRow } from "./calibration/parameters.js";
export type { Structure } from "./calibration/structure.js";
export type { SubPanelRow } from "./calibration/sub-panels.js";
export type { AnalyzeOptions, AnalyzeResult, ArmMeanRow, RandomRow, TermRow } from "./commands/analyze/analyze.js";
export type { AuditOptions, AuditResult, NoteRow, UnavailableRow } from "./commands/audit/audit.js";
export type { CalibrateOptions, Calibration } from "./commands/calibrate/calibrate.js";
export type { AgentRow } from "./commands/calibrate/part.js";
export type { CertificateRow, CertifyOptions, CertifyResult, GateRow, PremiseRow } from "./commands/certify/certify.js";
export type { CheckOptions, CheckResult } from "./commands/check/check.js";
export type { ClauseRow, VerdictRow } from "./commands/check/verdicts.js";
export type { Choice, ChooseOptions } from "./commands/choose/choose.js";
export type { DesignRow as ChoiceRow, MemberRow } from "./commands/choose/rows.js";
export type { DryRunCommand, StudyName } from "./commands/commands.js";
export type { DiagnoseOptions, DiagnoseResult } from "./commands/diagnose/diagnose.js";
export type { DiagnosisRow, RemedyRow, SignRow } from "./commands/diagnose/rows.js";
export type { DryRunCase, DryRunResult } from "./commands/dry-run/dry-run.js";
export type { ExploreOptions, ExploreResult } from "./commands/explore/explore.js";
export type { ExportedLog, ExportOptions, ExportResult } from "./commands/export/export.js";
export type { AlarmRow, HalfLifeResult, KaplanMeierRow } from "./commands/half-life/half-life.js";
export type { InitResult } from "./commands/init/init.js";
export type { LedgerOptions, LedgerResult } from "./commands/ledger/ledger.js";
export type { MergeResult } from "./commands/library.js";
export type { ListedExtension, ListedMetric, ListedScenario, Listings, ListOptions } from "./commands/list/list.js";
export type { MergeOptions } from "./commands/merge/merge.js";
export type { PowerOptions, PowerResult } from "./commands/power/power.js";
export type {
  ArmRow,
  CurveRow,
  DesignRow,
  EffectRow,
  NullRow,
  RequiredRow,
  SolvedRow,
  WarningRow,
} from "./commands/power/rows.js";
export type { AssumptionRow } from "./commands/prereg/assumptions.js";
export type { Preregistration } from "./commands/prereg/prereg.js";
export type { RecomputedDecision, RecomputeOptions, RecomputeResult } from "./commands/recompute/recompute.js";
export type { ReplayOptions, ReplayResult } from "./commands/replay/replay.js";
export type { ClaimRow, EventRow, TaskRow } from "./commands/replay/rows.js";
export type { Report, ReportOptions } from "./commands/report/report.js";
export type { ContrastRow, FailureRow, PrecisionRow, RunResult, SensitivityRow } from "./commands/run/run.js";
export type { ShardResult } from "./commands/study.js";
export type {
  ThresholdOptions,
  ThresholdPoint,
  ThresholdResult,
  ThresholdRow,
} from "./commands/threshold/threshold.js";
export type { WorkerOptions, WorkerResult } from "./commands/worker/worker.js";
export type { Streams } from "./experiment/arm-failure.js";
export type { LogName } from "./experiment/logs/write-logs.js";
export * from "./extend.js";
export type { LedgerEntry, LedgerHeader } from "./mechanisms/curators/ledger/entries.js";
export type { Replayed } from "./mechanisms/curators/ledger/replay.js";
export type { Manifest } from "./runner/manifest.js";
export { readFolder, type StoredRun } from "./runner/read-folder.js";
export type { TableFormat } from "./runner/table-file.js";
export type { BuiltInScenario } from "./scenario/built-in-scenario.js";
export type { ScenarioKey } from "./scenario/reference.js";
export type { ScenarioInput } from "./scenario/schema.js";
export type { Progress, ScenarioSource, StudyOptions } from "./session/options.js";
export type { Row, Table, Tables } from "./session/tables.js";
export type { Interval } from "./stats/interval.js";
