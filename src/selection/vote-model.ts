import { NO_ANSWER } from "../records/task-record.js";
import type { RecordedItem } from "../scenario/stored-pilot.js";
import { type Concave, maximise } from "../stats/newton.js";
import { logit } from "../stats/normal.js";
import { oddsOf } from "../stats/softmax.js";
import { average } from "../stats/sums.js";
import { Symmetric } from "../stats/symmetric.js";
import { addTo, dot, maxAbs, times } from "../stats/vectors.js";
import { type Answers, firstAnswerCounts } from "./design.js";
import { type Marked, markedByTruth } from "./play.js";

/** How far an agent's weight is expected to stray from what its accuracy suggests, in log-odds. */
const STRAY = 0.25;
/** The same for the two coefficients that turn accuracy into weight, of which little is known. */
const VAGUE = 5;
/** An agent's accuracy is shrunk as if it had given this many more answers, as good as everyone's. */
const IMAGINED = 4;
/** With this many items, the truth and the model count equally in what an answer is worth. */
const EVEN_ITEMS = 200;

/** An item on which agents differ and one is right: the voters of each option, and the position of the true one. */
interface Dispute {
  readonly item: number;
  readonly options: readonly number[];
  readonly voters: readonly (readonly number[])[];
  readonly right: number;
}

function disputesOf(items: readonly RecordedItem[]): Dispute[] {
  return items.flatMap(({ agents, turns: [said], truth }, item) => {
    const options = [...new Set(said)].filter((option) => option !== NO_ANSWER);
    if (options.length < 2 || !options.includes(truth)) return [];
    const voters = options.map((option) => agents.filter((_, k) => said[k] === option));
    return { item, options, voters, right: options.indexOf(truth) };
  });
}

function chancesOf({ voters }: Dispute, weights: Float64Array): number[] {
  const totals = voters.map((own) => own.reduce((sum, agent) => sum + weights[agent], 0));
  const { odds, sum } = oddsOf(totals);
  return odds.map((own) => own / sum);
}

/** The log-likelihood of the truths, its gradient, and its negative Hessian by rows. */
function likelihoodAt(
  disputes: readonly Dispute[],
  weights: Float64Array,
): { value: number; gradient: Float64Array; curvature: Float64Array[] } {
  const gradient = new Float64Array(weights.length);
  const curvature = Array.from(weights, () => new Float64Array(weights.length));
  let value = 0;
  for (const dispute of disputes) {
    const { voters, right } = dispute;
    const chances = chancesOf(dispute, weights);
    value += Math.log(chances[right]);
    for (let one = 0; one < voters.length; one++) {
      for (const agent of voters[one]) {
        gradient[agent] += Number(one === right) - chances[one];
        const row = curvature[agent];
        for (let other = 0; other < voters.length; other++) {
          const covariance = chances[one] * (Number(one === other) - chances[other]);
          for (const peer of voters[other]) row[peer] += covariance;
        }
      }
    }
  }
  return { value, gradient, curvature };
}

/** The most probable weights of the form `start` + `basis` × coefficients, where each coefficient is normal about 0. */
function fitAlong(disputes: readonly Dispute[], start: Float64Array, sd: number, basis?: Float64Array[]): Float64Array {
  const size = basis?.length ?? start.length;
  const along = (vector: Float64Array): Float64Array => (basis ? times(basis, vector) : vector);
  const coefficients = new Float64Array(size);
  let weights = start;
  let found: ReturnType<typeof likelihoodAt>;
  const objective: Concave = {
    value(): number {
      weights = start.slice();
      if (basis) for (const [k, direction] of basis.entries()) addTo(weights, coefficients[k], direction);
      else addTo(weights, 1, coefficients);
      found = likelihoodAt(disputes, weights);
      return found.value - dot(coefficients, coefficients) / (2 * sd * sd);
    },
    step() {
      const rows = basis?.map((direction) => along(times(found.curvature, direction))) ?? found.curvature;
      const hessian = Symmetric.dense(size, (row, column) => rows[row][column] + Number(row === column) / (sd * sd));
      if (!hessian.factor()) return null;
      const step = hessian.solve(along(found.gradient).map((own, k) => own - coefficients[k] / (sd * sd)));
      return { step, move: 10 * maxAbs(step), converged: maxAbs(step) < 1e-3 };
    },
  };
  maximise(objective, coefficients);
  return weights;
}

/** Each agent's shrunk share of right answers, among those it gave. */
function accuraciesOf(items: readonly RecordedItem[], agents: number): number[] {
  const counts = firstAnswerCounts(items, agents);
  const pooled =
    (average(counts.map(({ right }) => right)) + 0.5) / (average(counts.map(({ answered }) => answered)) + 1);
  return counts.map(({ right, answered }) => (right + IMAGINED * pooled) / (answered + IMAGINED));
}

/**
 * A conditional logit for which of the answers given is the true one, with a weight for each agent's vote. Agents who
 * err together share their weight. It is far steadier than the accuracy of any one panel, and so guides the search.
 */
export class VoteModel {
  readonly weights: Float64Array;
  /** What each answer is worth to the search: a blend of the model's chance that it is true, and whether it is. */
  readonly marked: Marked;
  private readonly curvature: Float64Array[];
  private readonly pull: Float64Array;

  constructor(
    items: readonly RecordedItem[],
    private readonly answers: Answers,
  ) {
    const { agents, options } = answers;
    const disputes = disputesOf(items);
    const abilities = Float64Array.from(accuraciesOf(items, agents.length), logit);
    const mean = average(abilities);
    const basis = [abilities.map(() => 1), abilities.map((own) => own - mean)];
    this.weights = fitAlong(disputes, fitAlong(disputes, new Float64Array(agents.length), VAGUE, basis), STRAY);
    this.curvature = likelihoodAt(disputes, this.weights).curvature;
    for (const [agent, row] of this.curvature.entries()) row[agent] += 1 / STRAY ** 2;
    this.pull = times(this.curvature, this.weights);

    this.marked = markedByTruth(items, options);
    const trust = items.length / (items.length + EVEN_ITEMS);
    for (const dispute of disputes) {
      for (const [k, chance] of chancesOf(dispute, this.weights).entries())
        this.marked.worth[dispute.item * options + dispute.options[k]] =
          (1 - trust) * chance + trust * Number(k === dispute.right);
    }
  }

  /** The weights of a sub-panel that come nearest to the whole panel's vote. Members of one kind share one. */
  weightsOf(members: readonly number[]): number[] {
    const { agents } = this.answers;
    const block = Symmetric.dense(members.length, (row, column) => this.curvature[members[row]][members[column]]);
    block.factor();
    const own = block.solve(Float64Array.from(members, (member) => this.pull[member]));
    return members.map((member) =>
      asWeight(average(own.filter((_, k) => agents[members[k]].kind === agents[member].kind))),
    );
  }
}

/** As a scenario holds it. No agent's vote counts against its own answer. */
export function asWeight(weight: number): number {
  return Math.max(0, Math.round(weight * 1000) / 1000);
}
