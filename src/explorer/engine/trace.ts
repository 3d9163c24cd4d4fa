import { traceTask } from "../../commands/replay/replay.js";
import { InputError } from "../../kernel/input-error.js";
import { STAGES } from "../../records/task-record.js";
import type { Edits, Place, Trace } from "../messages.js";
import { checkFitsPage } from "./limits.js";
import type { Settings } from "./settings.js";

const [MOST_AGENTS, MOST_CLAIMS, MOST_MESSAGES] = [60, 300, 12_000];

/** One task of the setting on the controls, as `replay` gives it. */
export function traceOf(settings: Settings, edits: Edits, place: Place): Trace {
  const setting = settings.settingOf(edits);
  const { scenario } = setting.design.cell(0);
  checkFitsPage(scenario, settings.plans);
  const { layout, slots, network, deadline } = settings.plans.plan(scenario);
  const flags = Object.entries(place).flatMap(([name, at]) => (at === 0 ? [] : `--${name} ${at}`));
  const command = settings.command("replay", setting, flags);
  const { agents } = layout;
  if (agents.length > MOST_AGENTS || slots.count > MOST_CLAIMS || network.edges * (deadline - 1) > MOST_MESSAGES) {
    throw new InputError(`This task has too many agents, claims or messages to draw. List them with: ${command}`);
  }
  return { ...traceTask(setting, place), agents, gates: STAGES.filter((stage) => scenario.gates[stage]), command };
}
