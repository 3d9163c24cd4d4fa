import type { Terms } from "../../../kernel/term.js";
import type { Measure, MeasureExtension, Quantity } from "../measure.js";
import { curationSums, diversityFactors, type Factor, finder, networkFactors, product } from "./curation-factors.js";
import { SOURCE_METRICS } from "./curation-sources.js";
import { STANCE_METRICS } from "./curation-stances.js";

const CURATION_METRICS: Terms = {
  EDV: {
    title: "effective diversity of answers",
    description: "EDV: the share of pairs whose first answers differ, times one minus the correlation of their errors",
  },
  dEff: {
    title: "diversity index",
    description:
      "D_eff: the product of scores from 0 to 1 for diversity of sources, models, methods, schemes and errors, and for firmness",
  },
  dEffFactor: {
    title: "factor of the diversity index",
    description: "One of the six scores from 0 to 1 whose product is the descriptive index D_eff",
  },
  cMulti: {
    title: "curation index",
    description:
      "C_multi: the product of scores from 0 to 1 for independence, evidence, diversity, dissent, calibration, reversibility and governance",
  },
  cMultiFactor: {
    title: "factor of the curation index",
    description: "One of the seven scores from 0 to 1 whose product is the descriptive index C_multi",
  },
};

/** A product of factors, and a row for each of them. It is descriptive: no verdict rests on it. */
function described(metric: string, factors: Record<string, Factor>): Quantity[] {
  return [
    { metric, labels: { descriptive: true }, ...product(Object.values(factors)) },
    ...Object.entries(factors).map(([factor, quantity]) => ({
      ...quantity,
      metric: `${metric}Factor`,
      labels: { factor, descriptive: true },
    })),
  ];
}

export const curation: MeasureExtension = {
  kind: "measure",
  name: "curation",
  description: "Whether agreement rests on independent evidence, or on yielding",
  metrics: { ...CURATION_METRICS, ...SOURCE_METRICS, ...STANCE_METRICS },
  needs: ["dossier"],
  compile(_, layout): Measure {
    const sums = curationSums(layout);
    return {
      ...sums,
      quantities(): Quantity[] {
        const counted = sums.quantities();
        const find = finder(counted);
        const [answers, correlation] = [find("answerDiversity"), find("errorCorrelation")];
        return [
          {
            metric: "EDV",
            range: [0, 2],
            manyTasks: true,
            reason: correlation.reason,
            value: (totals) => answers.value(totals) * (1 - correlation.value(totals)),
          },
          ...counted.filter(({ hidden }) => !hidden),
          ...described("dEff", diversityFactors(layout, find)),
          ...described("cMulti", networkFactors(layout, find)),
        ];
      },
    };
  },
};
