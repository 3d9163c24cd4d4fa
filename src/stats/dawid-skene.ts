/** The answers to one item. */
export interface AnsweredItem {
  /** Who was asked. */
  readonly agents: ArrayLike<number>;
  /** What each of them said: an option, or −1 for a blank. */
  readonly answers: ArrayLike<number>;
}

export interface DawidSkeneFit {
  /** Per option: the chance that it is the truth. */
  prior: number[];
  /** Agent by truth by answer. Each row adds up to 1, and has no zero. */
  confusions: number[][][];
}

const MOST_ITERATIONS = 100;
/** The fit has settled once the items' posteriors move by less than this in the mean. */
const SETTLED = 1e-5;
/** Each row of an agent's matrix gets this many imaginary answers, spread as all the agents' answers are. */
const SMOOTHING = 3;

/** The answers that are not blank, item after item. A cell is the start of an (agent, answer) run over the truths. */
interface Answers {
  readonly cells: Int32Array;
  readonly ends: Int32Array;
}

function packed(items: readonly AnsweredItem[], options: number): Answers {
  const [cells, ends]: number[][] = [[], []];
  for (const { agents, answers } of items) {
    const before = cells.length;
    for (let k = 0; k < agents.length; k++)
      if (answers[k] >= 0) cells.push((agents[k] * options + answers[k]) * options);
    if (cells.length > before) ends.push(cells.length);
  }
  return { cells: Int32Array.from(cells), ends: Int32Array.from(ends) };
}

/** Item by option: its share of the votes. */
function voteShares({ cells, ends }: Answers, options: number): Float64Array {
  const shares = new Float64Array(ends.length * options);
  for (let item = 0, from = 0; item < ends.length; from = ends[item++]) {
    for (let at = from; at < ends[item]; at++)
      shares[item * options + ((cells[at] / options) % options)] += 1 / (ends[item] - from);
  }
  return shares;
}

/** The M step. `chances` is agent by answer by truth, so that one answer's chances lie together. */
function maximise(
  { cells, ends }: Answers,
  posteriors: Float64Array,
  prior: Float64Array,
  chances: Float64Array,
): void {
  const options = prior.length;
  const size = options * options;
  prior.fill(1 / (ends.length + options));
  chances.fill(0);
  for (let item = 0, at = 0; item < ends.length; item++) {
    const row = item * options;
    for (let truth = 0; truth < options; truth++) prior[truth] += posteriors[row + truth] / (ends.length + options);
    for (const end = ends[item]; at < end; at++) {
      const cell = cells[at];
      for (let truth = 0; truth < options; truth++) chances[cell + truth] += posteriors[row + truth];
    }
  }
  // The pooled matrix starts a little better than chance, which is all that is known of a truth that never comes up.
  const pooled = Float64Array.from({ length: size }, (_, at) => 1 / options + +(at % (options + 1) === 0));
  for (let at = 0; at < chances.length; at++) pooled[at % size] += chances[at];
  normalise(pooled, 0, options);
  for (let at = 0; at < chances.length; at++) chances[at] += SMOOTHING * pooled[at % size];
  for (let from = 0; from < chances.length; from += size) normalise(chances, from, options);
}

/** Scales one answer-by-truth matrix, so that each truth's chances add up to 1. */
function normalise(chances: Float64Array, from: number, options: number): void {
  for (let truth = 0; truth < options; truth++) {
    let sum = 0;
    for (let answer = 0; answer < options; answer++) sum += chances[from + answer * options + truth];
    for (let answer = 0; answer < options; answer++) chances[from + answer * options + truth] /= sum;
  }
}

/** The E step. Returns how far the posteriors moved in all. */
function expect(
  { cells, ends }: Answers,
  posteriors: Float64Array,
  prior: Float64Array,
  chances: Float64Array,
): number {
  const options = prior.length;
  const [logPrior, logChances, scores] = [prior.map(Math.log), chances.map(Math.log), new Float64Array(options)];
  let moved = 0;
  for (let item = 0, at = 0; item < ends.length; item++) {
    for (let truth = 0; truth < options; truth++) scores[truth] = logPrior[truth];
    for (const end = ends[item]; at < end; at++) {
      const cell = cells[at];
      for (let truth = 0; truth < options; truth++) scores[truth] += logChances[cell + truth];
    }
    let top = scores[0];
    let sum = 0;
    for (let truth = 1; truth < options; truth++) top = Math.max(top, scores[truth]);
    for (let truth = 0; truth < options; truth++) {
      scores[truth] = Math.exp(scores[truth] - top);
      sum += scores[truth];
    }
    for (let truth = 0; truth < options; truth++) {
      moved += Math.abs(scores[truth] / sum - posteriors[item * options + truth]);
      posteriors[item * options + truth] = scores[truth] / sum;
    }
  }
  return moved;
}

/** Dawid and Skene's model of independent agents, fitted by EM from the vote. It sees no truth. */
export function fitDawidSkene(items: readonly AnsweredItem[], agents: number, options: number): DawidSkeneFit {
  const answers = packed(items, options);
  const posteriors = voteShares(answers, options);
  const [prior, chances] = [new Float64Array(options), new Float64Array(agents * options * options)];
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    maximise(answers, posteriors, prior, chances);
    if (expect(answers, posteriors, prior, chances) <= SETTLED * answers.ends.length) break;
  }
  return unpacked(prior, chances, agents);
}

/** The same model where the truths are known, which needs only counting. */
export function countDawidSkene(
  items: readonly (AnsweredItem & { readonly truth: number })[],
  agents: number,
  options: number,
): DawidSkeneFit {
  const answered = items.filter(({ answers }) => Array.from(answers).some((answer) => answer >= 0));
  const posteriors = new Float64Array(answered.length * options);
  for (const [item, { truth }] of answered.entries()) posteriors[item * options + truth] = 1;
  const [prior, chances] = [new Float64Array(options), new Float64Array(agents * options * options)];
  maximise(packed(answered, options), posteriors, prior, chances);
  return unpacked(prior, chances, agents);
}

function unpacked(prior: Float64Array, chances: Float64Array, agents: number): DawidSkeneFit {
  const options = prior.length;
  const each = [...prior.keys()];
  return {
    prior: [...prior],
    confusions: Array.from({ length: agents }, (_, agent) =>
      each.map((truth) => each.map((answer) => chances[(agent * options + answer) * options + truth])),
    ),
  };
}
