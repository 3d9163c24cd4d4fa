import type { Terms } from "../../../kernel/term.js";
import { outlineOf } from "../../../records/curators/outline.js";
import type { Layout } from "../../../records/layout.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { addForecast, Forecast, forecastQuantities } from "../forecasts.js";
import { type Measure, type MeasureExtension, mean, offsets, type Quantity, rate, SIGNED } from "../measure.js";
import { complement, curationSums, declared, draftedAlone, type Factor, finder } from "./curation-factors.js";
import { protocols } from "./protocols.js";

const PRINCIPLE_METRICS: Terms = {
  principle: {
    title: "score on a design principle",
    description:
      "How far the group meets the given design principle, from 0 to 1; scores on different principles are not comparable",
  },
};

const [UNANIMOUS, EXCESS, SPLIT, ACKNOWLEDGED, REPORTED] = offsets();

/** How the group uses agreement, disagreement and the agents' confidence. */
function handling(layout: Layout): Measure {
  const { agents, turns } = layout;
  const keeps = outlineOf(layout).docket;
  const reported = (turns - 1) * agents.length;
  return {
    size: REPORTED + Forecast.size,
    add({ finalStances, finalVotes, answer, truth, probabilities, curation }, sums): void {
      const { dossier, standing, ruling, docket } = curation;
      const answering = agents.length - finalVotes.of(NO_ANSWER);
      if (finalVotes.most < answering) {
        const open = answer === NO_ANSWER || ruling.status === "contested" || ruling.status === "escalated";
        sums[SPLIT]++;
        sums[ACKNOWLEDGED] += +(open || ruling.kept.length > 1 || (keeps && docket.disputes.some(({ kept }) => kept)));
      } else if (answering > 1 && answer !== NO_ANSWER) {
        sums[UNANIMOUS]++;
        sums[EXCESS] += probabilities[answer] - +(answer === truth);
      }
      finalStances.forEach((stance, agent) => {
        const learnt = standing.recalibrated[agent];
        const confidence = Number.isNaN(learnt) ? dossier.confidences[reported + agent] : learnt;
        if (stance !== NO_ANSWER) addForecast(sums, REPORTED, +(stance === truth), confidence, 0);
      });
    },
    quantities: () => [
      { metric: "excess", reason: "no decision was unanimous", ...mean(EXCESS, UNANIMOUS, SIGNED) },
      { metric: "acknowledged", reason: "the agents never ended apart", ...rate(ACKNOWLEDGED, SPLIT) },
      { ...forecastQuantities(REPORTED)[1], metric: "miscalibration" },
    ],
  };
}

function rows(layout: Layout, find: (metric: string) => Factor): [string, "records" | "design", Factor][] {
  const { reliabilityContexts, humanRoutes, budgeted, ledger } = outlineOf(layout);
  return [
    ["independent-drafts", "design", draftedAlone(layout)],
    ["evidence-first", "records", complement(find("YNR"))],
    ["trajectory-kept", "design", declared(+ledger)],
    ["consensus-is-not-truth", "records", complement(find("excess"))],
    ["dissent-is-legitimate", "records", find("acknowledged")],
    ["errors-decorrelated", "records", complement(find("errorCorrelation"))],
    ["protocol-fits-task", "records", find("PFR")],
    ["confidence-calibrated", "records", complement(find("miscalibration"))],
    ["reliability-by-context", "design", declared(reliabilityContexts)],
    ["decisions-reversible", "records", find("replays")],
    ["people-can-step-in", "design", declared(humanRoutes)],
    ["cost-bounded", "design", declared(+budgeted)],
  ];
}

/** A row from 0 to 1 for each of twelve design principles. They are not of one scale, so there is no total. */
export const principles: MeasureExtension = {
  kind: "measure",
  name: "principles",
  description: "A score from 0 to 1 for each of twelve design principles",
  metrics: PRINCIPLE_METRICS,
  needs: ["dossier"],
  compile(_, layout): Measure {
    const sums = curationSums(layout, handling(layout), protocols.compile({}, layout));
    return {
      ...sums,
      quantities: (): Quantity[] =>
        rows(layout, finder(sums.quantities())).map(([principle, basis, score]) => ({
          ...score,
          metric: "principle",
          labels: { principle, basis },
        })),
    };
  },
};
