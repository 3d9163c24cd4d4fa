import { renderMarkdown } from "../../report/markdown.js";
import { manifestOf } from "../../runner/manifest.js";
import type { ScenarioSource } from "../../session/options.js";
import type { Setup } from "../../session/setup.js";
import type { Tables } from "../../session/tables.js";
import { type PowerOptions, planPower } from "../power/power.js";
import type { PowerLists } from "../power/rows.js";
import type { Study } from "../study.js";
import { type AssumptionRow, assumptionsOf } from "./assumptions.js";
import { commandLine } from "./command-line.js";
import { preregDocument } from "./document.js";
import { plannedStudies } from "./planned.js";

type Lists = PowerLists & { assumptions: AssumptionRow[] };

interface Texts {
  markdown: string;
  /** The shell command that gives this result again. */
  command: string;
  scenarioHash: string;
}

/** The tables of `power`, the assumptions, and the text. */
export type Preregistration = Tables<Lists, Texts>;

/** Writes up what `power` finds. The modules are hashed at once, so that an edit during the run is not recorded. */
export function preregWriter(setup: Setup): (lists: PowerLists) => Texts & Lists {
  const { resolved } = setup.design;
  const manifest = manifestOf({
    command: "prereg",
    seed: resolved.seed,
    scenario: resolved,
    moduleUrls: setup.moduleUrls,
  });
  const command = commandLine(setup.source.origin, setup.options);
  return (lists) => {
    const studies = plannedStudies(setup, lists);
    const assumptions = assumptionsOf(setup, studies);
    const markdown = renderMarkdown(preregDocument(setup, { studies, lists, assumptions, command, manifest }));
    return { markdown, command, scenarioHash: manifest.scenarioHash, ...lists, assumptions };
  };
}

export async function planPrereg(scenario: ScenarioSource, options: PowerOptions): Promise<Study<Texts & Lists>> {
  const sizing = await planPower(scenario, options);
  const write = preregWriter(sizing.setup);
  return {
    ...sizing,
    async simulate(session): Promise<Texts & Lists> {
      const result = write(await sizing.simulate(session));
      session.folder?.write("prereg.md", `${result.markdown}\n`);
      return result;
    },
  };
}
