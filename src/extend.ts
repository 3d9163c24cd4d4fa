// `dissensus/extend`: what the author of an extension needs. It loads no command, so a worker starts quickly.

export type { Outcome, OutcomeExtension } from "./analysis/inference/power/outcomes.js";
export type { Conclusion } from "./analysis/inference/tests/conclusion.js";
export type { Analysis, StudyDesign, Test, TestResult } from "./analysis/inference/tests/test.js";
export type {
  Estimate,
  Finding,
  History,
  Measure,
  MeasureExtension,
  Quantity,
  Subject,
} from "./analysis/measures/measure.js";
export type { Clause, Condition, ConditionExtension, Effect } from "./analysis/theory/condition.js";
export {
  type Detector,
  type DetectorExtension,
  detector,
  type Reading,
  type Sign,
  type Watch,
} from "./analysis/theory/detectors/detector.js";
export type { Filed } from "./analysis/theory/detectors/filed.js";
export { meanEffect } from "./analysis/theory/effects.js";
export type { Domain, Observation, Unit, Where } from "./analysis/theory/observations.js";
export { type DefinedExtension, defineExtension } from "./catalog/define.js";
export type { Address } from "./engine/address.js";
export type { ClaimView, Gate, GateContext, GateExtension } from "./engine/gates/gate.js";
export type { Hook, Phases } from "./engine/hooks.js";
export type { Dynamic, Mechanism, MechanismContext, MechanismExtension, Process } from "./engine/mechanism.js";
export type { PlanView as Plan } from "./engine/plan-view.js";
export type {
  ComparatorView,
  Decision,
  NamedGroup,
  Oracle,
  Protocol,
  ProtocolContext,
  ProtocolExtension,
} from "./engine/protocols/protocol.js";
export type { RoundState } from "./engine/round-state.js";
export type { TaskView as Task } from "./engine/task-view.js";
export type {
  Appeal,
  Rewiring,
  Topology,
  TopologyContext,
  TopologyExtension,
  TurnView,
} from "./engine/topologies/topology.js";
export type { TraceEvent } from "./engine/trace.js";
export type { MechanismTraits } from "./engine/traits.js";
export type { MindsView, ReadingsEdit } from "./engine/updates/minds.js";
export type {
  Revision,
  Statement,
  UpdateContext,
  UpdateExtension,
  UpdateRule,
  UpdateView,
} from "./engine/updates/rule.js";
export type { Extension, Zod } from "./kernel/extension.js";
export { InputError } from "./kernel/input-error.js";
export type { Draw, Key } from "./kernel/key.js";
export type { NamedDraw } from "./kernel/named-draw.js";
export type { AnyExtension } from "./kernel/registry.js";
export type { Term } from "./kernel/term.js";
// This brings the built-in mechanisms' sections into the type `Scenario`.
export type {} from "./mechanisms/all.js";
export type { Strategy, StrategyContext, StrategyExtension, Verdicts } from "./mechanisms/imitation/strategy.js";
export type { BeliefRecord } from "./records/belief-record.js";
export type { Candidate } from "./records/curators/candidate.js";
export type { Curation } from "./records/curators/curation.js";
export type { Dispute, Docket, Referral, Version } from "./records/curators/docket.js";
export type { Dossier } from "./records/curators/dossier.js";
export type { RoleRecord } from "./records/curators/role-record.js";
export type { Ruling, SiteRuling, Status } from "./records/curators/ruling.js";
export type { Standing } from "./records/curators/standing.js";
export type { ClaimsAtStage, Intervention, Repair } from "./records/intervention.js";
export type { Layout, Need, ProbeKind } from "./records/layout.js";
export {
  type AccountRecord,
  type ClaimRecord,
  NO_ANSWER,
  type SentinelRecord,
  STAGES,
  type Stage,
  type TaskRecord,
  type VetoRecord,
} from "./records/task-record.js";
export type { Votes } from "./records/votes.js";
export type { NoEffectRule } from "./scenario/declaration.js";
export type { Scenario } from "./scenario/schema.js";
