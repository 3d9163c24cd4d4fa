import type { Terms } from "../../kernel/term.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { CopySums, NOTHING, Sum } from "./copy-sums.js";
import { ANY, type Measure, type MeasureExtension, POSITIVE, type Quantity, SHARE } from "./measure.js";

const COPY_METRICS: Terms = {
  copyWeight: {
    title: "weight of a copy",
    description:
      "w: how far a restated piece of evidence moves belief, against an independent one: 0 if ignored, 1 if counted as new",
  },
  earlyCommitment: {
    title: "rate of stopping too early",
    description:
      "The share of an agent's tasks on which its belief says to commit, where the exact belief says to seek more evidence",
  },
  lateCommitment: {
    title: "rate of stopping too late",
    description:
      "The share of an agent's tasks on which its belief says to seek more evidence, where the exact belief says to commit",
  },
  corroboration: {
    title: "worth of agreeing sources",
    description: "How many pieces of evidence several independent sources that agree count for; ideally, their number",
  },
  restatements: {
    title: "number of copies per source",
    description:
      "The statements of a source beyond its first that reach an agent, per source, weighted by the strength of the evidence",
  },
  excessEvidence: {
    title: "excess evidence per source",
    description:
      "Copies per source times the weight of a copy: the pieces of evidence counted beyond the one that a source is worth",
  },
  worth: {
    title: "worth of a single source",
    description: "How many pieces of evidence a lone source counts for, with all its copies; ideally 1",
  },
  originWeight: {
    title: "weight of a source",
    description: "How far an independent source moves belief, over how far it should; above 1 is overconfidence",
  },
  allOrNone: {
    title: "all-or-none index",
    description:
      "How the weight of a copy varies between tasks: 0 if it is always the same, 1 if copies count either in full or not at all",
  },
};

/** A number from one reader's sums, which start at `own`. */
type ReaderTerm = (sums: Float64Array, own: number) => number;

function sumAt(place: number): ReaderTerm {
  return (sums, own) => sums[own + place];
}

/** How far an independent origin moves the reader's belief, divided by how far it should: its overconfidence. */
const gain: ReaderTerm = (sums, own) => sums[own + Sum.GD] / sums[own + Sum.DD];

/** Copies count for nothing with a reader whom no reading moves, although the ratios below would be 0/0. */
const isUnmoved = (sums: Float64Array, own: number): boolean => sums[own + Sum.YY] === 0 && sums[own + Sum.GD] === 0;

/** w: the slope of belief on surplus statements, over that on origins. On one origin, (mean e − 1)/(m − 1). */
const weight: ReaderTerm = (sums, own) =>
  isUnmoved(sums, own) ? 0 : sums[own + Sum.YX] / sums[own + Sum.XX] / gain(sums, own);

/** The variance of the weight from log to log. */
const spread: ReaderTerm = (sums, own) =>
  isUnmoved(sums, own) ? 0 : sums[own + Sum.YY] / sums[own + Sum.XX] / gain(sums, own) ** 2 - weight(sums, own) ** 2;

/** The variance if every log counted all copies or none; 0 where the two kinds of reader are one. */
const fullSpread: ReaderTerm = (sums, own) => {
  const variance = weight(sums, own) * (1 - weight(sums, own));
  return variance > 1e-9 ? variance : 0;
};

/** Weighs a reader's term by the copies it met, so that the overall weight times the restatements is the excess. */
function byCopies(term: ReaderTerm): ReaderTerm {
  return (sums, own) => (sums[own + Sum.XX] > NOTHING ? sums[own + Sum.surplusMass] * term(sums, own) : 0);
}

function unless(flag: number, term: ReaderTerm): ReaderTerm {
  return (sums, own) => (sums[own + flag] > 0 ? Number.NaN : term(sums, own));
}

const MOST_SPREAD = 1.5;

/** The quantities of some readers together: each a ratio of two terms summed over them. */
function quantitiesOf(readers: readonly number[], agent?: string): Quantity[] {
  const total = (term: ReaderTerm, sums: Float64Array): number =>
    readers.reduce((sum, reader) => sum + term(sums, reader * Sum.size), 0);
  const ratio = (above: ReaderTerm, below: ReaderTerm, reason: string): Omit<Quantity, "metric"> => ({
    agent,
    range: ANY,
    reason,
    value: (sums) => total(above, sums) / total(below, sums),
  });
  const unsolved =
    "no log held a reading, or the stopping rule is out of reach for such weak readings among so many options";
  const commitment = (place: number): Omit<Quantity, "metric"> => ({
    ...ratio(unless(Sum.unsolved, sumAt(place)), sumAt(Sum.logs), unsolved),
    range: SHARE,
    trials: (sums) => total(sumAt(Sum.logs), sums),
  });
  const mixed = "no log held a reading, or some readings support and others exclude";
  const perOrigin = (term: ReaderTerm): Omit<Quantity, "metric"> =>
    ratio(unless(Sum.mixedKinds, term), sumAt(Sum.originMass), mixed);
  const copies = byCopies(() => 1);
  const unshared = "no log held several origins that all agree";
  const alike = "no log held a copy, or the weight is 0 or 1, where both kinds of reader are the same";
  const allOrNone = ratio(byCopies(spread), byCopies(fullSpread), alike);
  const notSummed = "the weights vary beyond 0 and 1, so this reader is neither graded nor all-or-none";
  // Weights are not held to [0, 1]: a reader may hold copies against a claim.
  return [
    { metric: "copyWeight", ...ratio(byCopies(weight), copies, "no log held a copy") },
    { metric: "earlyCommitment", ...commitment(Sum.early) },
    { metric: "corroboration", ...ratio(sumAt(Sum.corroboration), sumAt(Sum.agreeingLogs), unshared) },
    { metric: "restatements", ...perOrigin(sumAt(Sum.surplusMass)), range: POSITIVE },
    { metric: "excessEvidence", ...perOrigin(byCopies(weight)) },
    { metric: "worth", ...ratio(sumAt(Sum.worth), sumAt(Sum.oneOriginLogs), "no log held just one origin") },
    { metric: "originWeight", ...ratio(sumAt(Sum.GD), sumAt(Sum.DD), "no log held a reading") },
    {
      metric: "allOrNone",
      ...allOrNone,
      range: SHARE,
      // Weights between 0 and 1 cannot vary more than those of an all-or-none reader, save by a little noise.
      refusal: (sums) => (allOrNone.value(sums) > MOST_SPREAD ? notSummed : undefined),
    },
    { metric: "lateCommitment", ...commitment(Sum.late) },
  ];
}

/** The quantities of all readers together, and then of each. */
export function copyQuantities(agents: readonly string[]): Quantity[] {
  return [...quantitiesOf([...agents.keys()]), ...agents.flatMap((agent, k) => quantitiesOf([k], agent))];
}

/** How much a restated reading counts, and what that does to the decision to stop: from beliefs and logs alone. */
export const copiesMeasure: MeasureExtension = {
  kind: "measure",
  name: "copies",
  description: "How much a restated piece of evidence counts, and what that does to the decision to stop",
  metrics: COPY_METRICS,
  needs: ["beliefs"],
  compile(_, { agents, options }): Measure {
    const copySums = new CopySums(options);
    return {
      size: agents.length * Sum.size,
      add({ beliefs, finalStances, claims }, sums): void {
        const mixedKinds = claims.weight.some((weight) => weight > 0) && claims.weight.some((weight) => weight < 0);
        for (let agent = 0; agent < finalStances.length; agent++) {
          if (finalStances[agent] !== NO_ANSWER) copySums.add(beliefs, agent, mixedKinds, sums);
        }
      },
      quantities: () => copyQuantities(agents),
    };
  },
};
