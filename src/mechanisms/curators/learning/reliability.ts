import type { BuiltIn } from "../../../engine/mechanism.js";
import type { RoundState } from "../../../engine/round-state.js";
import { InputError } from "../../../kernel/input-error.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { ignoresRecords, needsRounds, onlyAnswers } from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";
import { addOutcome, type CalibrationBins, emptyTrack, recalibrate } from "./recalibration.js";
import { Lessons, type Sealed } from "./truth.js";

interface ReliabilityEstimate {
  value: number;
  outcomes: number;
  jump: number;
}

interface ScoredAnswer {
  readonly context: string;
  readonly agent: number;
  readonly version: number;
  readonly right: number;
  readonly confidence: number;
}

interface Learnt {
  /** By context, agent and version. */
  readonly estimates: Record<string, ReliabilityEstimate[][]>;
  /** By agent and version. */
  readonly tracks: CalibrationBins[][];
  readonly sealed: Sealed<ScoredAnswer[]>;
}

const learntIn = (state: RoundState): Learnt => state.mechanisms.reliability as Learnt;

const sections = ({ z, section, openShare, amount }: Fields) => ({
  reliability: section(
    { title: "learning of reliability", description: "Learns each agent's reliability from the truths that come out" },
    {
      by: z
        .array(z.enum(["domain", "type", "language", "sourceType", "version"]))
        .default([])
        .meta({
          title: "contexts of learnt reliability",
          description: "The contexts in which an agent's reliability is learnt separately",
        }),
      rule: z.enum(["smoothing", "beta"]).default("smoothing").meta({
        title: "rule for learning reliability",
        description: "Whether reliability is learnt by exponential smoothing, or as a beta posterior",
      }),
      rate: openShare.default(0.02).meta({
        title: "learning rate of reliability",
        description: "For `smoothing`: the weight of each checked report in an agent's learnt reliability",
      }),
      prior: openShare.optional().meta({
        title: "prior reliability",
        description: "The reliability that each agent is assumed to have at first; chance if left out",
      }),
      priorWeight: amount.gt(0).default(2).meta({
        title: "weight of the prior reliability",
        description: "For `beta`: how many reports the prior reliability is worth",
      }),
    },
  ),
});

/** Learns, from the truths that come out, how often each agent's reported stance is right and what its confidence is worth. */
export const reliability: BuiltIn<typeof sections, "reliability"> = {
  kind: "mechanism",
  name: "reliability",
  description: "Learns how often each agent is right, from the truths that come out",
  needs: ["dossier"],
  sections,
  noEffect: [
    needsRounds(/^reliability/),
    {
      paths: /^reliability\.rate/,
      when: ({ reliability }) => reliability?.rule === "beta",
      reason: "a beta posterior forgets nothing",
    },
    {
      paths: /^reliability\.priorWeight/,
      when: ({ reliability }) => reliability?.rule === "smoothing",
      reason: "reliability.rule is not beta",
    },
    {
      paths: /^reliability\./,
      when: (scenario) => onlyAnswers(scenario) && ignoresRecords(scenario),
      reason: "the protocol uses nothing that is learnt, and no group in measures looks at it",
      unmeasured: true,
    },
  ],
  sentence: (value) =>
    `Each agent's reliability is learnt from the truths that come out, by the rule ${value("reliability.rule")}.`,
  compile(settings, { options, deadline, layout: { agents } }) {
    const { by, rule, rate, prior = 1 / options, priorWeight } = settings;
    if (prior < 1 / options) {
      const cause = "below chance it would turn the first weights against the agents";
      throw new InputError(`must be at least ${1 / options}: ${cause}`, ["reliability", "prior"]);
    }
    const facets = by.filter((facet) => facet !== "version");
    const versioned = +by.includes("version");
    const reported = deadline * agents.length;
    const lessons = new Lessons<ScoredAnswer[]>();
    return {
      init(state): void {
        state.mechanisms.reliability = { estimates: {}, tracks: agents.map(() => []), sealed: lessons.open() };
      },
      attach(task): void {
        const { dossier, standing } = task.record.curation;
        task.phases.drawn.push(() => {
          const known = learntIn(task.state).estimates[facets.map((facet) => dossier[facet]).join()];
          for (let agent = 0; agent < agents.length; agent++) {
            const estimate = known?.[agent][versioned * standing.version[agent]];
            standing.reliability[agent] = estimate?.value ?? Number.NaN;
            standing.jump[agent] = estimate?.jump ?? 0;
          }
        });
        task.phases.deciding.push(() => {
          const { tracks } = learntIn(task.state);
          for (let agent = 0; agent < agents.length; agent++) {
            const track = tracks[agent][versioned * standing.version[agent]];
            const known = track && task.record.finalStances[agent] !== NO_ANSWER;
            standing.recalibrated[agent] = known
              ? recalibrate(track, dossier.confidences[reported + agent])
              : Number.NaN;
          }
        });
      },
      observe(task): void {
        const { finalStances, truth, curation } = task.record;
        const { dossier, standing } = curation;
        lessons.note(task, () => {
          const context = facets.map((facet) => dossier[facet]).join();
          const outcomes: ScoredAnswer[] = [];
          for (let agent = 0; agent < agents.length; agent++) {
            if (finalStances[agent] === NO_ANSWER) continue;
            const version = versioned * standing.version[agent];
            const confidence = dossier.confidences[reported + agent];
            outcomes.push({ context, agent, version, right: +(finalStances[agent] === truth), confidence });
          }
          return outcomes;
        });
      },
      update(state, round): void {
        const { estimates, tracks, sealed } = learntIn(state);
        const before = new Map<ReliabilityEstimate, number>();
        for (const { context, agent, version, right, confidence } of lessons.due(sealed, round).flat()) {
          estimates[context] ??= agents.map(() => []);
          estimates[context][agent][version] ??= { value: prior, outcomes: 0, jump: 0 };
          const estimate = estimates[context][agent][version];
          if (!before.has(estimate)) before.set(estimate, estimate.outcomes > 0 ? estimate.value : Number.NaN);
          estimate.outcomes++;
          // The mean of a beta posterior is the same as exponential smoothing whose rate falls with each observation.
          estimate.value += (right - estimate.value) * (rule === "beta" ? 1 / (priorWeight + estimate.outcomes) : rate);
          tracks[agent][version] ??= emptyTrack();
          addOutcome(tracks[agent][version], confidence, right, rule === "beta" ? 1 : 1 - rate);
        }
        for (const estimate of Object.values(estimates).flat(2)) {
          // The first estimate has no earlier one, so it does not count as a change.
          estimate.jump = Math.abs(estimate.value - (before.get(estimate) ?? estimate.value)) || 0;
        }
      },
    };
  },
};
