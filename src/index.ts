export type { LedgerEntry, LedgerHeader } from "./curators/ledger/entries.js";
export type { Outcome, OutcomeExtension } from "./inference/power/outcomes.js";
export type { Analysis, StudyDesign, Test, TestResult } from "./inference/tests/test.js";
export type { Extension } from "./kernel/extension.js";
export { InputError } from "./kernel/input-error.js";
export type { Draw } from "./kernel/key.js";
export type { Measure, MeasureExtension, Quantity } from "./measures/measure.js";
export type { ClaimView, Gate, GateExtension } from "./model/gates/gate.js";
export type { ComparatorView, Decision, Protocol, ProtocolExtension } from "./model/protocols/protocol.js";
export type { Strategy, StrategyExtension, Verdicts } from "./model/strategies/strategy.js";
export type { Topology, TopologyExtension } from "./model/topologies/topology.js";
export type { Intervention } from "./records/intervention.js";
export type { Layout } from "./records/layout.js";
export { type ClaimRecord, NO_ANSWER, type Stage, type TaskRecord } from "./records/task-record.js";
export type { Manifest } from "./runner/manifest.js";
export { readFolder, type StoredRun } from "./runner/read-folder.js";
export type { Scenario, ScenarioInput } from "./scenario/schema.js";
export * from "./study/analyze.js";
export * from "./study/audit.js";
export { type CalibrateOptions, type Calibration, calibrate } from "./study/calibrate.js";
export * from "./study/certify.js";
export * from "./study/check.js";
export * from "./study/diagnose.js";
export { type ExportedLog, type ExportOptions, type ExportResult, exportLogs } from "./study/export.js";
export { type AlarmRow, type HalfLifeResult, halfLife, type KaplanMeierRow } from "./study/half-life.js";
export { type LedgerOptions, type LedgerResult, writeLedger } from "./study/ledger.js";
export * from "./study/merge.js";
export {
  type ArmRow,
  type CurveRow,
  type DesignRow,
  type EffectRow,
  type NullRow,
  type PowerOptions,
  type PowerResult,
  power,
  type RequiredRow,
  type SolvedRow,
} from "./study/power.js";
export * from "./study/prereg.js";
export * from "./study/recompute.js";
export { type ReplayOptions, type ReplayResult, replay } from "./study/replay.js";
export {
  type ContrastRow,
  type FailureRow,
  type PrecisionRow,
  type RunResult,
  run,
  type SensitivityRow,
} from "./study/run.js";
export type { HalfLifeRow } from "./study/selectivity.js";
export type { Progress, ScenarioSource, StudyOptions } from "./study/session.js";
export * from "./study/shard.js";
export type { SummaryRow } from "./study/summary.js";
export type { Table } from "./study/tables.js";
export * from "./study/threshold.js";
export * from "./study/worker.js";
export type { Clause, Condition, ConditionExtension, Effect } from "./theory/condition.js";
export {
  type Detector,
  type DetectorExtension,
  detector,
  type Reading,
  type Sign,
  type Watch,
} from "./theory/detectors/detector.js";
export type { Filed } from "./theory/detectors/filed.js";
export { type Evidence, type Judge, judge, type Verdict } from "./theory/judge.js";
export type { Domain, Observation, Unit } from "./theory/observations.js";
