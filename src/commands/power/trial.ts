import { effectIn, type MeanEstimate } from "../../analysis/inference/power/curve.js";
import { studyCount, topOf } from "../../analysis/inference/power/tally.js";
import type { Experiment } from "../../experiment/studies.js";
import type { Session } from "../../session/session.js";
import { falsePositives, type Measured } from "./false-positives.js";
import type { Sized } from "./find-size.js";
import type { NullWorld } from "./null-world.js";
import { falseClaim, type Obstacle, testFaults } from "./obstacles.js";
import type { OnShare } from "./runner.js";
import { stretch } from "./simulate.js";

/** A planned analysis: its experiment, the null worlds of each hypothesis, and how its size is found. */
export interface Candidate {
  readonly experiment: Experiment;
  readonly worlds: readonly (readonly NullWorld[])[];
  size(experiment: Experiment, onProgress: OnShare): Promise<Sized>;
}

export interface Trial extends Sized {
  /** The required size, or else the largest simulated. False positives are counted there. */
  readonly size: number;
  /** These three are by hypothesis. */
  readonly effects: readonly MeanEstimate[];
  readonly nulls: readonly Measured[];
  readonly faults: readonly (string | undefined)[];
  readonly falseClaim: Obstacle | undefined;
}

/** The share of the work that the power curve takes. */
const CURVE_SHARE = 0.7;

/** Sizes an analysis, and then checks it at that size in its null worlds. */
export async function tryOut(session: Session, candidate: Candidate, onProgress: OnShare = () => {}): Promise<Trial> {
  const { experiment, worlds } = candidate;
  const { hypotheses } = experiment;
  const sized = await candidate.size(experiment, stretch(onProgress, 0, CURVE_SHARE));
  const { tally, shown, required } = sized;
  const size = required.size ?? topOf(tally);
  const question = { size, studies: studyCount(tally), decisive: required.size !== null };
  const nulls: Measured[] = [];
  for (const [k, hypothesis] of hypotheses.entries()) {
    const report = stretch(stretch(onProgress, CURVE_SHARE, 1), k / worlds.length, (k + 1) / worlds.length);
    nulls.push(
      await falsePositives(session, hypothesis, worlds[k], k === 0 ? { ...question, shown } : question, report),
    );
  }
  const effects = hypotheses.map((_, k) => effectIn(tally, k));
  const faults = testFaults(experiment, nulls, session.plans);
  return { ...sized, size, effects, nulls, faults, falseClaim: falseClaim(experiment, effects) };
}
