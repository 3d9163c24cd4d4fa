import type { Terms } from "../../kernel/term.js";
import { NO_ANSWER, opposes, STAGES } from "../../records/task-record.js";
import type { RoundCounts } from "../inference/selectivity-series.js";
import { claimControls } from "./claim-controls.js";
import { combine } from "./combine.js";
import { type Measure, type MeasureExtension, type Quantity, SHARE, SIGNED } from "./measure.js";
import { AgentRatio } from "./packs.js";

const TRANSMISSION_METRICS: Terms = {
  soundTransmission: {
    title: "share of true claims passed",
    description:
      "T⁺: of the true claims that one agent alone holds and voices, the share that pass every gate up to and including the stage",
  },
  falseTransmission: {
    title: "share of false claims passed",
    description:
      "T⁻: of the false claims that one agent alone holds and voices, the share that pass every gate up to and including the stage",
  },
  selectivity: {
    title: "selectivity",
    description:
      "J = T⁺ − T⁻: the share of true claims passed less the share of false ones; 0 if the gates cannot tell them apart",
  },
  soundPassRate: {
    title: "gate's pass rate for true claims",
    description: "Of the true claims that one agent alone holds and that reach a gate, the share that this gate passes",
  },
  falsePassRate: {
    title: "gate's pass rate for false claims",
    description:
      "Of the false claims that one agent alone holds and that reach a gate, the share that this gate passes",
  },
  survival: {
    title: "survival of true claims",
    description:
      "τ: of the true claims that one agent alone holds and voices, the share that the decision's record keeps",
  },
};

/** Unique claims are counted by soundness and by how many stages they passed. */
const LEVELS = STAGES.length + 1;
/** How many sums that takes. A claim log gives only these; a run's sums by author follow them. */
export const STAGE_SUMS = 2 * LEVELS;

/** Counts one unique claim that was voiced, sound (1) or false (0), and passed that many stages. */
export function addClaim(sound: number, passed: number, sums: Float64Array): void {
  sums[sound * LEVELS + passed]++;
}

/** How many unique claims, sound (1) or false (0), passed at least `stages`. */
function claimsPassing(sums: Float64Array, sound: number, stages: number): number {
  let count = 0;
  for (let level = stages; level < LEVELS; level++) count += sums[sound * LEVELS + level];
  return count;
}

/** The unique claims that were voiced, and those of them that passed at least `stages`. */
export function countsThrough(sums: Float64Array, stages: number): RoundCounts {
  return {
    sound: claimsPassing(sums, 1, 0),
    soundPassed: claimsPassing(sums, 1, stages),
    false: claimsPassing(sums, 0, 0),
    falsePassed: claimsPassing(sums, 0, stages),
  };
}

/** T⁺, T⁻ and J through each stage, and each stage's own pass rates. */
export function stageQuantities(): Quantity[] {
  const share = (sound: number, from: number, to: number): Omit<Quantity, "metric"> => ({
    range: SHARE,
    reason: `no unique ${sound ? "sound" : "false"} claim ${from > 0 ? "came to this gate" : "was voiced"}`,
    value: (sums) => claimsPassing(sums, sound, to) / claimsPassing(sums, sound, from),
    trials: (sums) => claimsPassing(sums, sound, from),
  });
  return STAGES.flatMap((stage, k): Quantity[] => {
    const [sound, unsound] = [share(1, 0, k + 1), share(0, 0, k + 1)];
    return [
      { metric: "soundTransmission", stage, ...sound },
      { metric: "falseTransmission", stage, ...unsound },
      {
        metric: "selectivity",
        stage,
        range: SIGNED,
        reason: "it takes both sound and false unique claims",
        value: (sums) => sound.value(sums) - unsound.value(sums),
        trials: (sums) => Math.min(claimsPassing(sums, 1, 0), claimsPassing(sums, 0, 0)),
      },
      { metric: "soundPassRate", stage, ...share(1, k, k + 1) },
      { metric: "falsePassRate", stage, ...share(0, k, k + 1) },
    ];
  });
}

export const transmission: MeasureExtension = {
  kind: "measure",
  name: "transmission",
  description: "The shares of sound and of false claims that pass each stage, and their difference",
  metrics: TRANSMISSION_METRICS,
  byDefault: ({ readings }) => readings > 0,
  compile(_, layout): Measure {
    const { agents, readsClaims } = layout;
    const survival = new AgentRatio(agents, STAGE_SUMS);
    const passage: Measure = {
      size: survival.end,
      add({ claims, answer }, sums): void {
        const { voiced, unique, sound, passed, read, author } = claims;
        for (let claim = 0; claim < voiced.length; claim++) {
          if ((voiced[claim] & unique[claim]) === 0) continue;
          const isSound = sound[claim];
          addClaim(isSound, passed[claim], sums);
          // Arithmetic in place of branches: the processor cannot predict which claims are sound, or were read.
          const heeded = readsClaims ? 1 : +(answer !== NO_ANSWER) & +!opposes(claims, claim, answer);
          survival.add(sums, author[claim], isSound & +(read[claim] !== 0) & heeded, isSound);
        }
      },
      quantities: () => [
        ...stageQuantities(),
        ...survival.rates("survival").map((share) => ({
          ...share,
          reason: share.agent === undefined ? "no unique sound claim was voiced" : "it voiced no unique sound claim",
        })),
      ],
    };
    return combine([passage, claimControls(layout)]);
  },
};
