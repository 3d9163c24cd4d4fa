import { compactly } from "../../calibration/scenario.js";
import { portablePath } from "../../kernel/portable-path.js";
import { ResultFolder } from "../../runner/folder.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import type { Judged } from "../../selection/judge.js";
import { accuracyOf, markedByTruth } from "../../selection/play.js";
import { moduleUrl } from "../../session/options.js";
import { storedOptions } from "../options.js";
import type { ChooseInput, ChooseOptions } from "./choose.js";
import { choose } from "./command.js";
import type { DesignRow } from "./rows.js";
import { studyOf } from "./scenario.js";
import type { Source } from "./source.js";
import { askingAll } from "./worlds.js";

/** What bears on a choice, beside its modules and the content of its input. */
export type ChooseCall = Omit<ChooseOptions, "out" | "workers" | "signal" | "onProgress" | "modules"> & {
  input: readonly string[];
};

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

export async function storeChoice(
  path: string,
  input: ChooseInput,
  options: ChooseOptions,
  result: { scenario: ScenarioInput; designs: DesignRow[] },
): Promise<void> {
  const { scenario, designs } = result;
  const paths = typeof input === "string" || Array.isArray(input) ? [input].flat() : [];
  const call = {
    input: paths.map(portablePath),
    ...storedOptions(choose.options, options),
    ...(options.key !== undefined && { key: portablePath(options.key) }),
  };
  const moduleUrls = (options.modules ?? []).map(moduleUrl);
  const identity = { command: "choose", seed: scenario.seed ?? 1, scenario, moduleUrls, options: { call } };
  const folder = await ResultFolder.claim(path, identity, () => {});
  try {
    if (folder.finished()) return;
    folder.append("designs", designs);
    folder.finish(result);
  } finally {
    await folder.release();
  }
}
