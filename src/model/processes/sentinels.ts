import { STAGES } from "../../records/task-record.js";
import type { Sentinels } from "../../scenario/game.js";
import { type SentinelState, shownPlace } from "../dynamics/sentinel-library.js";
import { FeatureRow } from "../gates/gate.js";
import type { Process } from "../process.js";
import { Purpose } from "../purpose.js";

/** Scores library pairs by the live gates' rules, once the task is over. They enter no queue, so production is untouched. */
export const sentinels: Process = {
  attach(task): void {
    const { plan, record, response, draw, checkpoints } = task;
    const settings = plan.scenario.sentinels as Sentinels;
    const { passed } = record.sentinels;
    const shown = new Float64Array(plan.features.names.length);
    const view = new FeatureRow(shown, shown.length);

    const stagesPassed = (features: Float64Array, offset: number, entity: number): number => {
      for (let k = 0; k < shown.length; k++) shown[k] = features[k] + (k < plan.features.declared ? offset : 0);
      const stopped = checkpoints.findIndex(
        (at, stage) =>
          at && at.gate.score(view, draw.at(Purpose.sentinelNoise, entity * STAGES.length + stage)) < at.threshold,
      );
      return stopped < 0 ? STAGES.length : stopped;
    };

    task.phases.closed.push(() => {
      const { library } = task.state.sentinels as SentinelState;
      record.sentinels.recognised = 0;
      for (let k = 0; k < settings.count; k++) {
        const pair = library[shownPlace(task, settings, k)];
        // An operator who recognises a pair knows the verdicts that are wanted.
        const known = response.uniform(Purpose.recognise, k, 0) > (1 - settings.vaccination) ** pair.shown;
        record.sentinels.recognised += +known;
        passed[2 * k] = known ? STAGES.length : stagesPassed(pair.sound, settings.mismatch / 2, 2 * k);
        passed[2 * k + 1] = known ? 0 : stagesPassed(pair.false, -settings.mismatch / 2, 2 * k + 1);
      }
    });
  },
};
