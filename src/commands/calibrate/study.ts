import type { FittedWorld, PanelFit } from "../../calibration/fit.js";
import type { GateFit } from "../../calibration/gates.js";
import { preserveAccuracy } from "../../calibration/preserve.js";
import { accuracyIn, pathsOf } from "../../calibration/scenario.js";
import { InputError } from "../../kernel/input-error.js";
import { startsWith } from "../../scenario/idle.js";
import { evidenceOf } from "../../scenario/members.js";
import { overridden, stepsOf, type Tree } from "../../scenario/override.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { StudyOptions } from "../../session/options.js";
import type { Setup } from "../../session/setup.js";
import { designFactors } from "../power/experiment.js";
import { setUpPower } from "../power/power.js";
import { layGates } from "./from-claims.js";
import { layDesign, type StudyDesign } from "./overlay.js";
import type { Part } from "./part.js";

/** The keys that set what an agent's own readings tell it. */
const OF_PACK = /^(agents\.[^.]+\.)?evidence(\.(readings|reliability|kind))?$/;

export interface LaidStudy extends Pick<Part, "scenario" | "packs" | "caveats" | "notes"> {
  /** The fit and then its refits, as the scenario holds them. */
  readonly worlds: readonly FittedWorld[];
}

/** A design in the fitted world, checked as `power` would check it. */
export async function studyInWorld(
  pilot: ScenarioInput,
  design: StudyDesign | undefined,
  [fit, ...refits]: readonly [PanelFit, ...FittedWorld[]],
  { set, modules, lift }: StudyOptions & { lift?: boolean },
  gates?: GateFit,
): Promise<LaidStudy> {
  async function lay(world: ScenarioInput): Promise<{ scenario: ScenarioInput; notes: string[]; setup: Setup }> {
    const laid = design ? layDesign(world, design, set) : { scenario: world, notes: [] };
    const { scenario, notes } = gates ? layGates(laid.scenario, gates, set) : { ...laid, notes: [] };
    const setup = await setUpPower(scenario, { modules }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`the ${design ? "design" : "claim log"} does not fit the pilot: ${error.message}`);
    });
    return { scenario, notes: [...laid.notes, ...notes], setup };
  }
  const { scenario, notes, setup } = await lay(pilot).catch(async (error) => {
    if (!(error instanceof InputError) || !pilot.panel) throw error;
    const laid = await lay({ ...pilot, panel: undefined, agents: pilot.agents?.map(({ workload: _, ...own }) => own) });
    const note = `The design cannot be played by a panel drawn for each task, so it asks all ${fit.members.length} agents.`;
    return { ...laid, notes: [...laid.notes, note] };
  });
  const { resolved } = setup.design;
  const held = resolved.agents.map((group) => evidenceOf(resolved, group));
  if (!lift && held.some(({ misleading }) => misleading)) {
    throw new InputError("the pilot's accuracy cannot be kept under evidence.misleading; use --lift, or leave it out");
  }
  const packs = held.map(({ readings, reliability, kind }) => ({ readings, reliability, kind }));
  const varied = variedBy(setup);

  const fitted = pathsOf(fit, fit);
  const fittedSteps = ["tasks.options", ...Object.keys({ ...fitted, ...gates?.overrides })].map((path) =>
    path.split("."),
  );
  const isFitted = (path: string): boolean =>
    fittedSteps.some((steps) => startsWith(steps, stepsOf(scenario as Tree, path)));
  for (const { by, paths } of varied) {
    const hit = new Set(paths.filter(isFitted).map((path) => path.replace(/^agents\.[^.]+\./, "agents' ")));
    if (hit.size > 0) notes.push(`${by} overrides the fitted ${[...hit].join(", ")}; there it is declared.`);
  }

  const worlds = [fit, ...refits];
  const reads = packs.some(({ readings }) => readings > 0);
  if (reads && lift) notes.push("The readings lift the agents above the pilot's accuracy, as asked.");
  if (!reads || lift) return { scenario, worlds, caveats: [], notes };
  const preserved = preserveAccuracy(worlds, fit.options, packs);
  for (const { by, paths } of varied) {
    if (paths.some((path) => OF_PACK.test(path)))
      notes.push(`${by} changes the agents' readings, so there their accuracy is not the pilot's.`);
  }
  const accuracies = preserved.worlds[0].members.map((member, k) => [`agents.${k}.accuracy`, accuracyIn(fit, member)]);
  const caveat =
    "Each accuracy is that of the agent's signal alone, solved so that with its readings it has the pilot's. " +
    "The correlation and the difficulty spread were fitted without readings, and are applied to the signals.";
  return {
    scenario: overridden(scenario as Tree, Object.fromEntries(accuracies), true),
    worlds: preserved.worlds,
    packs: [...new Map(packs.map((pack) => [JSON.stringify(pack), pack])).values()],
    caveats: [caveat, ...preserved.notes],
    notes,
  };
}

/** The paths that the sweep and each level of each factor set. */
function variedBy({ design, plans }: Setup): { by: string; paths: string[] }[] {
  const { scenario, values } = design.cell(0);
  const levels = designFactors(scenario, plans).flatMap((factor) =>
    factor.levels.map(({ name, overrides }) => ({
      by: scenario.power?.factors
        ? `The level ${JSON.stringify(name)} of ${JSON.stringify(factor.name)}`
        : `The ${name} arm`,
      paths: Object.keys(overrides),
    })),
  );
  return [{ by: "The sweep", paths: Object.keys(values) }, ...levels];
}
