import type { FitRow, TurnRow } from "../../calibration/comparison.js";
import type { FitQuality, HeldOutRow } from "../../calibration/held-out.js";
import type { FittedMember } from "../../calibration/members.js";
import type { Pack } from "../../calibration/pack-accuracy.js";
import type { SubPanelRow } from "../../calibration/sub-panels.js";
import type { Tree } from "../../scenario/override.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { Row } from "../../session/tables.js";

export type AgentRow = Row &
  Omit<FittedMember, "agent" | "byDomain"> & {
    /** Its share right in the log, before shrinking. */
    observedAccuracy: number;
    /** The accuracy that the scenario gives it: its signal's, before any readings. */
    signalAccuracy: number;
  };

/** A scenario as one kind of log gives it. */
export interface Part {
  readonly scenario: ScenarioInput;
  readonly pilot: { agents: number; items: number; answers?: string };
  /** Absent for a claim log alone. */
  readonly quality?: FitQuality;
  /** By scenario path. */
  readonly fitted: Tree;
  readonly draws: Tree[];
  /** The packs that the signals were solved for, if they were. */
  readonly packs?: Pack[];
  /** Notes on the fit, which are stored in the scenario. */
  readonly caveats: string[];
  /** Notes on the design, which are only shown. */
  readonly notes: string[];
  readonly agents: AgentRow[];
  readonly fit: FitRow[];
  readonly turns: TurnRow[];
  readonly heldOut: HeldOutRow[];
  readonly subPanels: SubPanelRow[];
}
