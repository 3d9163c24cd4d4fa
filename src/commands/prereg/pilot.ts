import { calibration } from "../../scenario/calibration-schema.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Setup } from "../../session/setup.js";
import type { AssumptionRow } from "./assumptions.js";
import { distinct } from "./markup.js";

type Calibration = NonNullable<Scenario["calibration"]>;

/** What the scenario records of the pilot that it was fitted to. */
export interface Pilot {
  readonly log: Calibration["pilot"];
  readonly fit: Calibration["fit"];
  /** The keys whose values are still the fitted ones, with all agents' as one. */
  readonly keys: readonly string[];
  /** The agent that the fit ranked first, if that can still be told. */
  readonly best: string | undefined;
}

/**
 * The fit lists its agents best first. The scenario is read as written, since resolving it renumbers them. A stored
 * scenario has forgotten any agent that was removed, who may have been the best.
 */
function bestAgent(written: unknown): string | undefined {
  const { fitted = {}, pilot } = calibration.safeParse(written).data ?? {};
  const names = Object.entries(fitted).flatMap(([path, name]) => (/^agents\.\d+\.name$/.test(path) ? `${name}` : []));
  return names.length < (pilot?.agents ?? 0) ? undefined : names[0];
}

export function pilotOf({ written, design }: Setup, assumptions: readonly AssumptionRow[]): Pilot | undefined {
  const { pilot: log, fit } = design.resolved.calibration ?? {};
  const fitted = assumptions.filter((row) => row.source === "fitted");
  const keys = distinct(
    fitted.map(({ path }) =>
      path.replace(/^agents\.\d+(\.[^.]+).*/s, "agents.*$1").replace(/(?<=^tasks\.domains)\..*/s, ""),
    ),
  );
  return log || fit || keys.length > 0 ? { log, fit, keys, best: bestAgent(written.input.calibration) } : undefined;
}
