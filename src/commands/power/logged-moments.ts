import { isDeepStrictEqual } from "node:util";
import { rootsOf } from "../../engine/address.js";
import { outcomeReaders } from "../../experiment/arm-player.js";
import type { OutcomeChoice } from "../../experiment/outcome-choice.js";
import type { Plans } from "../../experiment/plans.js";
import { Recorder } from "../../experiment/recorder.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Anchor } from "../../forecast/anchor.js";
import { LogPlayer, repeatsFor } from "../../forecast/log-player.js";
import { showsMetric } from "../../forecast/logged.js";
import type { Scenario } from "../../scenario/schema.js";
import { featuresOf } from "./moments.js";

/** Whether the log shows an outcome in every arm's anchor. It does not for one agent's, stage's or turn's. */
export function showsOutcome(anchors: readonly Anchor[], choice: OutcomeChoice): boolean {
  if ("name" in choice) return anchors.every((anchor) => showsMetric(anchor, choice.name));
  const { metric, group, agent, labels } = choice;
  return group === "accuracy" && !agent && !labels && anchors.every((anchor) => showsMetric(anchor, metric));
}

/** Whether all anchors rest on the same items of the log, with the same weights. */
export function shareItems([first, ...others]: readonly Anchor[]): boolean {
  const { items } = first.excerpt;
  return others.every(
    ({ excerpt, weightOf }) =>
      excerpt.items.length === items.length &&
      excerpt.items.every((item, k) => item === items[k] && weightOf(item) === first.weightOf(item)),
  );
}

/** The experiment on single tasks, with these scenarios for its arms. An outcome that the log does not show gets a stand-in. */
export function anchoredExperiment(
  experiment: Experiment,
  anchors: readonly Anchor[],
  scenarios: readonly Scenario[],
): Experiment {
  const hypotheses = experiment.hypotheses.map((hypothesis) =>
    showsOutcome(anchors, hypothesis.outcome) ? hypothesis : { ...hypothesis, outcome: { name: "accuracy" } },
  );
  const measures = hypotheses.some(({ outcome }) => "group" in outcome) ? ["accuracy"] : [];
  // Arms with one anchor share its random numbers, so it is played once, and its error cancels between them.
  const arms = experiment.arms.map((arm, k) => ({
    ...arm,
    scenario: { ...scenarios[k], measures },
    keys: experiment.arms[scenarios.findIndex((other) => isDeepStrictEqual(other, scenarios[k]))].keys,
  }));
  return { ...experiment, arms, hypotheses, unit: "tasks" };
}

/**
 * Plays the log in every arm's anchor. Per group of units, it gives a sum and a count for each moment of each hypothesis.
 * An arm has no outcome on an item that its agents did not meet.
 */
export function loggedMoments(anchored: Experiment, anchors: readonly Anchor[], plans: Plans): Float64Array[] {
  const { hypotheses } = anchored;
  const choices = hypotheses.map(({ outcome }) => outcome);
  const arms = anchored.arms.map(({ scenario, keys }, arm) => {
    const { excerpt } = anchors[arm];
    const player = new LogPlayer(plans.plan(scenario), excerpt, rootsOf(scenario.seed, keys));
    const recorder = new Recorder(player.task, plans.registry);
    return {
      player,
      recorder,
      items: new Set(excerpt.items),
      outcomes: outcomeReaders(choices, recorder, plans.registry),
    };
  });
  const features = hypotheses.map((_, k) => featuresOf(anchored, k)).flatMap((own) => [...own.arms, own.square]);
  const blocks = Array.from({ length: anchors[0].groups }, () => new Float64Array(2 * features.length));
  const items = [...new Set(anchors.flatMap(({ excerpt }) => excerpt.items))];
  const most = repeatsFor(items.length);
  for (const [index, item] of items.entries()) {
    const meeting = arms.filter((arm) => arm.items.has(item));
    const rows: number[][] = [];
    do {
      for (const { player, recorder } of meeting) {
        recorder.add(player.play(item, index, rows.length), player.address, player.state);
        recorder.endRound(0);
      }
      rows.push(choices.flatMap((_, k) => arms.map((arm) => (meeting.includes(arm) ? arm.outcomes[k]() : Number.NaN))));
    } while (rows.length < most && meeting.some(({ player }) => player.varies));
    const block = blocks[item.unit % blocks.length];
    for (const [at, of] of features.entries()) {
      // The square comes after the arms, and is read only if they all weigh the items alike.
      const weight = (anchors[at % (arms.length + 1)] ?? anchors[0]).weightOf(item) / rows.length;
      for (const value of rows.map(of).filter(Number.isFinite)) {
        block[2 * at] += weight * value;
        block[2 * at + 1] += weight;
      }
    }
  }
  return blocks;
}
