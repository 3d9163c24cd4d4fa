import type { Terms } from "../../../kernel/term.js";
import { TASK_TYPES } from "../../../records/curators/dossier.js";
import type { Layout } from "../../../records/layout.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { type Measure, mean, offsets, type Quantity, rate, SHARE, SIGNED } from "../measure.js";

export const RELIABILITY_METRICS: Terms = {
  learntReliability: {
    title: "learnt reliability",
    description: "The mean chance of being right that is on file for an agent when it answers",
  },
  realisedAccuracy: {
    title: "realised accuracy",
    description: "The share of an agent's last answers that are right, among those given with a learnt reliability",
  },
  reliabilityBias: {
    title: "bias of learnt reliability",
    description: "An agent's learnt reliability less its realised accuracy; above 0 if it is trusted too much",
  },
  reliabilityError: {
    title: "error of learnt reliability",
    description: "The absolute gap between an agent's learnt reliability and its accuracy, averaged over contexts",
  },
  reliabilityBrier: {
    title: "Brier score of reliability",
    description: "The mean squared error of an agent's learnt reliability as a forecast that it is right, from 0 to 1",
  },
};

/** From `GAPS` on, each context has the sum of reliability less outcome. */
const [ANSWERS, RIGHT, LEARNT, SQUARES, GAPS] = offsets();
const reason = "no answer was given with a learnt reliability";

/** Each agent's learnt reliability, compared with the answers that it then reported. */
export function reliabilityMeasure({ agents, domains, languages, sourceTypes }: Layout): Measure {
  const [tongues, sources] = [languages.length || 1, sourceTypes.length || 1];
  const contexts = domains.length * TASK_TYPES.length * tongues * sources;
  const stride = GAPS + contexts;
  const quantitiesOf = (agent: string, at: number): Quantity[] => {
    const gaps = (sums: Float64Array): Float64Array => sums.subarray(at + GAPS, at + stride);
    return [
      { metric: "learntReliability", ...mean(at + LEARNT, at + ANSWERS, SHARE) },
      { metric: "realisedAccuracy", ...rate(at + RIGHT, at + ANSWERS) },
      {
        metric: "reliabilityBias",
        range: SIGNED,
        value: (sums: Float64Array) => (sums[at + LEARNT] - sums[at + RIGHT]) / sums[at + ANSWERS],
      },
      {
        metric: "reliabilityError",
        manyTasks: true,
        range: SHARE,
        value: (sums: Float64Array) => gaps(sums).reduce((sum, gap) => sum + Math.abs(gap), 0) / sums[at + ANSWERS],
        // As for the calibration error, with contexts for bins.
        bias: (sums: Float64Array) =>
          Math.sqrt(gaps(sums).filter((gap) => gap !== 0).length / (2 * Math.PI * sums[at + ANSWERS])),
      },
      { metric: "reliabilityBrier", ...mean(at + SQUARES, at + ANSWERS, SHARE) },
    ].map((quantity) => ({ ...quantity, agent, reason }));
  };
  return {
    size: agents.length * stride,
    add({ finalStances, truth, curation: { dossier, standing } }, sums): void {
      const { domain, type, language, sourceType } = dossier;
      const context = ((domain * TASK_TYPES.length + type) * tongues + language) * sources + sourceType;
      for (let agent = 0, at = 0; agent < agents.length; agent++, at += stride) {
        const learnt = standing.reliability[agent];
        if (Number.isNaN(learnt) || finalStances[agent] === NO_ANSWER) continue;
        const right = +(finalStances[agent] === truth);
        sums[at + ANSWERS]++;
        sums[at + RIGHT] += right;
        sums[at + LEARNT] += learnt;
        sums[at + SQUARES] += (learnt - right) ** 2;
        sums[at + GAPS + context] += learnt - right;
      }
    },
    quantities: () => agents.flatMap((agent, k) => quantitiesOf(agent, k * stride)),
  };
}
