import { compactly } from "../../calibration/scenario.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { Judged } from "../../selection/judge.js";
import { accuracyOf, markedByTruth } from "../../selection/play.js";
import { studyOf } from "./scenario.js";
import type { Source } from "./source.js";
import { askingAll } from "./worlds.js";

/** The study of the chosen design against the best single agent. If that is the same agent, the best of the others takes its place. */
export async function studyScenario(
  source: Source,
  rows: readonly Judged[],
  chosen: Judged,
  single: Judged,
): Promise<{ scenario: ScenarioInput; note?: string }> {
  const { answers } = source;
  const others = rows.filter(({ design }) => design.protocol !== "single").sort((a, b) => b.estimate - a.estimate);
  const tested = chosen.design === single.design ? (others[0] ?? chosen) : chosen;
  const { design } = tested;
  const played = tested === chosen ? "treatment" : "control";
  const found = await source.world(design);
  const asked = answers.isCrowd ? found : { ...found, scenario: askingAll(found.scenario) };
  const scenario = studyOf(asked, answers.agents, design, single.design.members[0], played);

  // The pilot flatters what was chosen on it, so forecasts are told by how much.
  const truths = markedByTruth(answers.items, answers.options);
  const luck = [...new Set([tested, single])].map(({ design: own, estimate }) => ({
    protocol: own.protocol === "discussion" ? "majority" : own.protocol,
    agents: own.members.map((member) => answers.agents[member].name),
    turns: own.turns ?? 0,
    luck: Number((accuracyOf(own, truths, answers) - estimate).toFixed(4)),
  }));
  const { calibration, ...world } = scenario;
  const settings = Object.entries(scenario.decision ?? {}).filter(([key]) => key !== "protocol");
  const fitted = {
    ...calibration?.fitted,
    ...Object.fromEntries(settings.map(([key, value]) => [`decision.${key}`, value])),
  };
  const isStudy = design !== single.design;
  return {
    scenario: {
      ...world,
      ...(calibration && {
        calibration: compactly({ ...calibration, ...(!answers.fresh && { chosen: luck, fitted }) }),
      }),
    },
    note: !isStudy
      ? "The stored scenario is the best single agent, with nothing to test it against."
      : tested !== chosen
        ? `The stored study tests the best design of several agents (${design.protocol}) against the chosen agent.`
        : undefined,
  };
}
