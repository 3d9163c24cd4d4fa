import type { Terms } from "../../../kernel/term.js";
import { type Finding, withheld } from "../measure.js";

export const BOTTLENECK_METRICS: Terms = {
  bottleneck: {
    title: "bottleneck",
    description:
      "The gate that clearly loses the most value, if there is one, with the loss δ that opening it would save",
  },
};

export const Hidden = {
  /** V* − η, with its sign. */
  gap: "signedGap",
  /** The loss that could be blamed on the gates. */
  atStake: "atStake",
  /** By how much a gate's δ exceeds both the others' and |ε|. */
  lead: "lead",
} as const;

const USE_VALUE = ["realisableValue", "fidelityGap", "fidelity"];

const above = ({ lower }: Finding): boolean => lower !== null && lower > 0;
const below = ({ upper }: Finding): boolean => upper !== null && upper < 0;

/** Γ⁺ is defined as max(0, gap). Its upper bound stays as far above the estimate, so that the interval does not collapse at 0. */
function positivePart(gap: Finding): Finding {
  if (gap.estimate === null) return gap;
  const estimate = Math.max(0, gap.estimate);
  if (gap.lower === null || gap.upper === null) return { ...gap, estimate };
  return { ...gap, estimate, lower: Math.max(0, gap.lower), upper: gap.upper + (estimate - gap.estimate) };
}

/** Withholds what one agent's intervals do not support, and names the gate to blame if there is one. */
export function conclude(findings: readonly Finding[]): Finding[] {
  const all = (metric: string): Finding[] => findings.filter((finding) => finding.metric === metric);
  const [[efficacy], [value], [gap], [added]] = ["efficacy", "realisableValue", Hidden.gap, "budgetAdded"].map(all);
  const flag = (finding: Finding): Finding =>
    added.estimate && USE_VALUE.includes(finding.metric)
      ? { ...finding, labels: { ...finding.labels, budgetAdded: true } }
      : finding;
  const checked = findings.map(flag).map((finding): Finding => {
    if (finding.metric === "fidelityGap") return positivePart(finding);
    if (finding.metric !== "fidelity" || value.estimate === null) return finding;
    if (!above(value)) return withheld(finding, "the realisable value is not above 0 by its interval");
    const monotone = !below(efficacy) && !below(gap);
    return monotone
      ? finding
      : withheld(finding, "the effect is not monotone: efficacy lies outside 0 to the realisable value");
  });

  const subject = { metric: "bottleneck", agent: gap.agent };
  const stage = all(Hidden.lead).find(above)?.stage;
  const blamed = all("gateLoss").find((finding) => finding.stage === stage);
  if (!above(all(Hidden.atStake)[0])) {
    const lossless = value.labels?.comparator
      ? "the vote gains nothing when the gates let these claims by"
      : "the fidelity gap is not above 0 by its interval";
    return [...checked, withheld(subject, gap.se === null ? (gap.reason ?? lossless) : lossless)];
  }
  if (!blamed)
    return [...checked, withheld(subject, "no gate's loss stands out from the others' and the unexplained part")];
  return [...checked, { ...blamed, ...subject }];
}
