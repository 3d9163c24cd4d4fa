import type { Terms } from "../../kernel/term.js";
import type { Layout } from "../../records/layout.js";
import { clamp } from "../../stats/clamp.js";
import { symmetricEigenvalues } from "../../stats/eigenvalues.js";
import { type ConditionedAnswers, ExpectedErrors } from "./expected-errors.js";
import { ANY, type Finding, isOutside, type Measure, type Quantity, SHARE, withheld } from "./measure.js";
import { PairCounts } from "./pair-counts.js";

export const DIVERSITY_METRICS: Terms = {
  residualDiversity: {
    title: "residual diversity",
    description: "D_R: how much agents' errors differ, given domain and difficulty: 0 if all alike, 1 if independent",
  },
  residualDiversityPlugIn: {
    title: "uncorrected residual diversity",
    description: "The residual diversity D_R without its correction for sample size, and so biased low",
  },
};

/** The spectrum takes agents³ steps for every group of the jackknife, in every round. */
export const MOST_AGENTS = 200;
/** A sum of squared residuals below this is rounding. */
const FLAT = 1e-6;

/** −Σ p ln p over the normalised eigenvalues of the correlation matrix of these sums of products. */
function spectralEntropy(rows: Float64Array[]): number {
  // The jackknife may leave out an agent's only error. That agent then correlates with nobody.
  const scales = new Float64Array(rows.length).map((_, k) => (rows[k][k] > FLAT ? 1 / Math.sqrt(rows[k][k]) : 0));
  rows.forEach((row, first) => {
    for (let second = 0; second < first; second++) row[second] *= scales[first] * scales[second];
    row[first] = 1;
  });
  let entropy = 0;
  for (const value of symmetricEigenvalues(rows)) {
    if (value > 1e-12) entropy -= (value / rows.length) * Math.log(value / rows.length);
  }
  return entropy;
}

/** D_R: how much the agents' errors differ once domain and difficulty are allowed for. Every agent must meet every task. */
export class ResidualDiversity implements Measure<ConditionedAnswers> {
  readonly size: number;
  readonly pairs: PairCounts;
  private readonly fit?: ExpectedErrors;

  constructor(
    private readonly layout: Pick<Layout, "agents" | "domains" | "difficulty">,
    from = 0,
  ) {
    const agents = layout.agents.length;
    this.pairs = new PairCounts(agents, from);
    if (agents > 1 && agents <= MOST_AGENTS) this.fit = new ExpectedErrors(layout, this.pairs, from + this.pairs.size);
    this.size = this.pairs.size + (this.fit?.size ?? 0);
  }

  add(record: ConditionedAnswers, sums: Float64Array): void {
    this.pairs.add(record.firstStances, record.truth, sums);
    this.fit?.add(record, sums);
  }

  flush(sums: Float64Array): void {
    this.pairs.flush(sums);
  }

  quantities(): Quantity[] {
    return [residualEntropy(this.layout, this.fit)];
  }

  finish([entropy]: readonly Finding[]): Finding[] {
    return diversityFrom(entropy, this.layout.agents.length);
  }
}

/** The entropy behind D_R. Its bias is removed here and not on D_R, because here it is close to a multiple of 1/tasks. */
function residualEntropy(
  { agents, difficulty }: Pick<Layout, "agents" | "difficulty">,
  fit: ExpectedErrors | undefined,
): Quantity {
  const subject = {
    metric: "residualDiversity",
    labels: { difficulty: difficulty ?? "none" },
    hidden: true,
    range: ANY,
  };
  if (fit === undefined) {
    const reason = agents.length < 2 ? "there is only one agent" : `it is given for at most ${MOST_AGENTS} agents`;
    return { ...subject, reason, value: () => Number.NaN };
  }
  return {
    ...subject,
    groups: agents.length > 50 ? 10 : 25,
    value: (sums) => spectralEntropy(fit.residualProducts(sums)),
    degreesOfFreedom: (sums) => fit.degreesOfFreedom(sums),
    refusal(sums): string | undefined {
      const lacking = agents.length - fit.degreesOfFreedom(sums);
      if (lacking > 0) return `${agents.length} agents need at least ${lacking} more tasks`;
      const flat = fit.residualProducts(sums).findIndex((row, agent) => row[agent] <= FLAT);
      return flat < 0 ? undefined : `the agent ${agents[flat]} has no residual: its errors never varied`;
    },
  };
}

/** D_R = (exp(entropy) − 1)/(N − 1): corrected, and as the plug-in. */
function diversityFrom(entropy: Finding, agents: number): Finding[] {
  const { estimate, uncorrected, se, upper, reason, labels } = entropy;
  const diversity = (value: number): number => Math.expm1(value) / (agents - 1);
  const cut = (value: number): number => clamp(diversity(value), 0, 1);
  const around = (metric: string, value: number | null | undefined): Finding => {
    const none = withheld({ metric, labels }, reason ?? "");
    if (value == null) return none;
    // Independent agents have a D_R of 1, so an unbiased estimate of it is above 1 about half the time.
    const reported = isOutside(SHARE, diversity(value)) ? diversity : cut;
    if (estimate === null || se === null || upper === null) return { ...none, estimate: reported(value) };
    const reach = upper - estimate;
    return {
      ...{ metric, labels, estimate: reported(value), se: (se * Math.exp(value)) / (agents - 1) },
      // The interval of an estimate past either end reaches back to it, since the true value is no further out.
      ...{ lower: Math.min(1, reported(value - reach)), upper: Math.max(0, reported(value + reach)) },
    };
  };
  const plugIn = around("residualDiversityPlugIn", uncorrected);
  const biased = { lower: null, upper: null, reason: "it is biased low; the interval is that of residualDiversity" };
  return [around("residualDiversity", estimate), plugIn.se === null ? plugIn : { ...plugIn, ...biased }];
}
