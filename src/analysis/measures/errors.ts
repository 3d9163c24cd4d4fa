import { BRIER_SPLIT_METRICS, BrierSplit } from "./brier-split.js";
import type { Measure, MeasureExtension, Quantity } from "./measure.js";
import {
  boundedByCorrelation,
  effectiveAgents,
  errorCorrelation,
  PAIR_METRICS,
  pairQuantities,
} from "./pair-statistics.js";
import { DIVERSITY_METRICS, ResidualDiversity } from "./residual-diversity.js";
import { SAME_WRONG_METRICS, SameWrong } from "./same-wrong.js";
import { statedBeliefsOf } from "./stated-beliefs.js";

/** The measures of the agents' turn-0 errors. No answer counts as wrong. */
export const errors: MeasureExtension = {
  kind: "measure",
  name: "errors",
  description: "How alike the agents' errors are: correlation, effective agents, diversity",
  metrics: { ...PAIR_METRICS, ...SAME_WRONG_METRICS, ...BRIER_SPLIT_METRICS, ...DIVERSITY_METRICS },
  byDefault: ({ agents, panel }) => agents.length > 1 && !panel,
  compile(_, layout): Measure {
    const agents = layout.agents.length;
    const sameWrong = new SameWrong(layout.options);
    const split = new BrierSplit(statedBeliefsOf(layout), sameWrong.size);
    const diversity = new ResidualDiversity(layout, sameWrong.size + split.size);
    return {
      size: sameWrong.size + split.size + diversity.size,
      add(record, sums): void {
        diversity.add(record, sums);
        sameWrong.add(record, sums);
        split.add(record, sums);
      },
      flush: (sums) => diversity.flush(sums),
      quantities(): Quantity[] {
        const correlation = errorCorrelation(diversity.pairs, agents);
        return [
          correlation,
          effectiveAgents("effectiveAgents", correlation, agents),
          ...sameWrong.quantities(),
          ...pairQuantities(diversity.pairs, agents),
          ...split.quantities(),
          ...diversity.quantities(),
        ];
      },
      finish: ([correlation, effective, ...others]) => [
        correlation,
        boundedByCorrelation(effective, correlation, agents),
        ...others.slice(0, -1),
        ...diversity.finish(others.slice(-1)),
      ],
    };
  },
};
