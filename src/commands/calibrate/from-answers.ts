import { parse } from "node:path";
import { setImmediate } from "node:timers/promises";
import { refit } from "../../calibration/bootstrap.js";
import { compareTurns, compareWithLog } from "../../calibration/comparison.js";
import { loggedCourse } from "../../calibration/course.js";
import type { FittedWorld, PanelFit } from "../../calibration/fit.js";
import type { GateFit } from "../../calibration/gates.js";
import { courseOf, fitPilot, judgeFit, type PilotFit, resampled, type Sample } from "../../calibration/pilot.js";
import { fittedScenario, fixedPathsOf, pathsOf } from "../../calibration/scenario.js";
import { subPanels } from "../../calibration/sub-panels.js";
import { type Refit, withConformity, withTraits } from "../../calibration/traits.js";
import { uniformStream } from "../../kernel/stream.js";
import type { Tree } from "../../scenario/override.js";
import type { ScenarioInput } from "../../scenario/schema.js";
import { packPilot } from "../../scenario/stored-pilot.js";
import { planRun } from "../run/run.js";
import { runSimulation } from "../study.js";
import type { CalibrateOptions } from "./calibrate.js";
import { gateDraws } from "./from-claims.js";
import { rulesOfMembers, type StudyDesign } from "./overlay.js";
import type { Part } from "./part.js";
import { sampleOf } from "./sample.js";
import { type LaidStudy, studyInWorld } from "./study.js";

/** The vote is simulated with a tenth of the log's own error, within these numbers of tasks and of random draws. */
const TASKS_PER_ITEM = 100;
const [FEWEST_TASKS, MOST_TASKS] = [20_000, 200_000];
const MOST_DRAWS = 5e7;
const REPLICATES = 100;
const HEARING =
  "The rule choice assumes that at each turn every agent heard the latest answer of every other agent on the item. All agents share its weights.";

/** The accuracy of the panel's vote before any discussion, in the fitted scenario. */
async function simulateVote(
  scenario: ScenarioInput,
  { members, options }: PanelFit,
  items: number,
  { workers, signal }: CalibrateOptions,
): Promise<{ estimate: number; se: number | null }> {
  const wanted = Math.max(FEWEST_TASKS, TASKS_PER_ITEM * items);
  const count = Math.ceil(Math.min(wanted, MOST_TASKS, MOST_DRAWS / (members.length * options)) / REPLICATES);
  const study = await planRun(
    {
      ...scenario,
      agents: scenario.agents?.map(({ update: _, ...agent }) => agent),
      discussion: undefined,
      power: undefined,
      replicates: REPLICATES,
      tasks: { ...scenario.tasks, count },
      measures: ["accuracy"],
    },
    { workers, signal },
  );
  const { summary } = await runSimulation(study);
  const vote = [...summary].find(({ metric, agent }) => metric === "accuracy" && agent === null);
  if (vote?.estimate == null) throw new Error("the fitted scenario gave no accuracy");
  return { estimate: vote.estimate, se: vote.se };
}

/** The refits that succeed, and the number of the resample behind each. */
async function refitsOf(
  sample: Sample,
  { fit, items, debate }: PilotFit,
  { draws, onProgress, signal }: CalibrateOptions & { draws: number },
): Promise<{ refits: Refit[]; resamples: number[] }> {
  const edges = uniformStream(0, "calibration edges");
  const [refits, resamples]: [Refit[], number[]] = [[], []];
  for (let resample = 0; resample < draws; resample++) {
    const picked = resampled(sample, resample);
    const polls = picked.map((k) => sample.polls[k]);
    const world = refit(sample.log, polls, fit, edges);
    if (world) {
      refits.push({ ...world, choice: debate?.refit(picked.map((k) => items[k])), sample: polls });
      resamples.push(resample);
    }
    // The first fit and the comparison with the log count as one refit each.
    onProgress?.({ share: (resample + 2) / (draws + 2) });
    await setImmediate();
    signal?.throwIfAborted();
  }
  return { refits, resamples };
}

/** The scenario of an answer log, under a design and a claim log's `gates` if there are any. */
export async function fromAnswers(
  files: readonly string[],
  gates: GateFit | undefined,
  design: StudyDesign | undefined,
  options: CalibrateOptions & { draws: number },
): Promise<Part> {
  const { turn = 0, draws } = options;
  const sample = sampleOf(files, options);
  const { log, polls } = sample;
  const turns = sample.exchanges.length;
  const name = parse(files[0]).name;
  const found = fitPilot(sample, options);
  const rules = design && rulesOfMembers(design, found.fit, options.lift);
  const { refits, resamples } = await refitsOf(sample, found, options);

  // The rule `choice` hears stances alone, so it cannot serve a study of claims, or one that has rules of its own.
  const keepsChoice = !gates && !design?.setsUpdates;
  const asUsed = <World extends FittedWorld>(world: World): World =>
    keepsChoice ? world : { ...world, choice: undefined };
  const worlds = withTraits(log, turn, asUsed(found.fit), refits.map(asUsed), rules);
  const [fit] = worlds;
  const pilot = fittedScenario(name, fit, turns);
  const study: LaidStudy =
    design || gates
      ? await studyInWorld(pilot, design, worlds, options, gates)
      : { scenario: pilot, worlds, caveats: [], notes: [] };

  // The miss that corrects forecasts, and that is judged, must be that of the debate which the scenario plays.
  const byConformity = !keepsChoice && fit.members.some(({ conformity }) => conformity !== undefined);
  const [plain, ...plainDraws] = keepsChoice || byConformity ? worlds : [found.fit, ...refits];
  const answers = packPilot({
    world: { ...fittedScenario(name, plain, turns), power: undefined } as Tree,
    draws: plainDraws.map((draw) => pathsOf(draw, fit)),
    resamples,
    items: found.showsVotes ? found.items : [],
  });
  const { rows: heldOut, quality } = judgeFit(sample, found, options, (half, own) =>
    byConformity ? withConformity(log, turn, half, own, rules) : half,
  );
  const [world, ...drawn] = study.worlds;
  const lost = draws - drawn.length;
  const ofGates = gates ? gateDraws(gates, study.scenario) : [];
  return {
    ...study,
    pilot: { agents: fit.members.length, items: polls.length, answers },
    quality,
    fitted: {
      ...(options.options === undefined && !log.correctnessOnly && { "tasks.options": fit.options }),
      ...(turns > 0 && !design && { "discussion.turns": turns }),
      ...pathsOf(world, fit),
      ...gates?.overrides,
      ...fixedPathsOf(fit),
    },
    draws: drawn.map((draw, k) => ({ ...pathsOf(draw, fit), ...ofGates[k % ofGates.length] })),
    caveats: [
      ...sample.notes,
      ...fit.notes,
      ...(fit.choice ? [HEARING] : []),
      ...(design && turns > 0 && !study.scenario.discussion?.turns
        ? [`The design has no discussion.turns, so the log's debate of ${turns} is played only in arms that set them.`]
        : []),
      ...(gates?.notes ?? []),
      ...(gates && gates.agents !== fit.members.length
        ? [
            `The claim log has ${gates.agents} agents and the answer log ${fit.members.length}. Each agent is given the claim log's readings.`,
          ]
        : []),
      ...study.caveats,
      ...(lost > 0
        ? [`${lost} of ${draws} resamples gave no correlation and so no draw: the pilot is too small.`]
        : []),
    ],
    agents: fit.members.map(({ agent: _, byDomain: _cells, ...row }, k) => ({
      ...row,
      observedAccuracy: row.right / row.answered,
      signalAccuracy: world.members[k].accuracy,
    })),
    fit: [...compareWithLog(polls, fit, await simulateVote(pilot, fit, polls.length, options)), ...(gates?.rows ?? [])],
    turns: found.debate ? compareTurns(loggedCourse(found.items, fit.options), courseOf(plain, turns), turns) : [],
    heldOut,
    subPanels: subPanels(polls, fit),
  };
}
