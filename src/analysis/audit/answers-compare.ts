import { InputError } from "../../kernel/input-error.js";
import { type ItemRecord, TRUTH } from "../../records/item-record.js";
import { sumOf } from "../../stats/sums.js";
import { type PairedDifference, pairedDifference } from "../inference/paired-scores.js";
import type { AnswerLog } from "../logs/answer-log.js";
import { listed, quoted } from "../logs/place.js";
import type { Items } from "./answers-items.js";

/** Two sides, as `"A,B"` or `["A", "B"]`. A side is an agent's name or `vote`. */
export type Comparison = string | readonly [string, string];

type Moment = "first" | "last";

/** `estimate` is A's accuracy minus B's, on the `n` items that both were asked. */
export interface ComparisonRow extends PairedDifference {
  cell: Record<string, unknown>;
  a: string;
  b: string;
  /** The turn whose answers each side is judged on. Null unless the log is of a debate. */
  turnA: Moment | null;
  turnB: Moment | null;
  n: number;
  accuracyA: number | null;
  accuracyB: number | null;
  /** The items that only this side got right. A tied vote counts by its share. */
  onlyA: number;
  onlyB: number;
}

interface Contender {
  /** As the user wrote it. */
  readonly name: string;
  /** Null for the vote. */
  readonly agent: string | null;
}
type Sides = readonly [Contender, Contender];

/** Everything that a name could mean in this log. */
function meaningsOf(text: string, agents: readonly string[]): Contender[] {
  const name = agents.includes(text) ? text : text.trim();
  const named = agents.filter((agent) => name === agent || name === `agent:${agent}`);
  const vote = name === "vote" || name === "panel:vote" ? [null] : [];
  return [...named, ...vote].map((agent) => ({ name, agent }));
}

/** Names may hold commas, so the text is cut at whichever comma leaves two sides that the log knows. */
function sidesOf(comparison: Comparison, { agents, correctnessOnly }: AnswerLog): Sides {
  const written = [comparison].flat();
  if (written.some((name) => typeof name !== "string") || (Array.isArray(comparison) && written.length !== 2)) {
    throw new InputError('compare takes a list of pairs, each as "A,B" or ["A", "B"]');
  }
  const text = written.join(",");
  const fault = (cause: string): InputError => new InputError(`--compare ${quoted(text)}: ${cause}`);
  const cuts =
    typeof comparison === "string"
      ? [...text.matchAll(/,/g)].map(({ index }) => [text.slice(0, index), text.slice(index + 1)])
      : [comparison];
  const readings = cuts.flatMap(([a, b]) =>
    meaningsOf(a, agents).flatMap((one) => meaningsOf(b, agents).map((other): Sides => [one, other])),
  );
  if (readings.length === 0) {
    const unknown = cuts.length === 1 ? cuts[0].find((name) => meaningsOf(name, agents).length === 0) : undefined;
    const cause = unknown === undefined ? "it must name two sides, as A,B" : `the log has no agent ${quoted(unknown)}`;
    throw fault(`${cause}. A side is vote or one of ${listed(agents)}`);
  }
  if (readings.length > 1) {
    throw fault("it can be read in more than one way. Write agent:NAME for an agent, and panel:vote for the vote");
  }
  const [[a, b]] = readings;
  if (a.agent === b.agent) throw fault("the two sides are the same");
  if (correctnessOnly && (a.agent === null || b.agent === null)) {
    throw fault("the vote is not known, since the log says only who was right. Compare two agents");
  }
  return [a, b];
}

/** The sides of each comparison. A list of just two names, such as `["a", "b"]`, is one comparison. */
export function comparedIn(log: AnswerLog, compare: string | readonly Comparison[]): Sides[] {
  const given = Array.isArray(compare) ? (compare as Comparison[]) : [compare as string];
  const isName = (text: Comparison): text is string =>
    typeof text === "string" && (!text.includes(",") || log.agents.includes(text));
  const [a, b] = given;
  const pairs: Comparison[] = given.length === 2 && isName(a) && isName(b) ? [[a, b]] : given;
  return pairs.map((comparison) => sidesOf(comparison, log));
}

/** A side's score on an item, from 0 to 1, or undefined if it was not asked. */
function scorer({ agent }: Contender, moment: Moment, log: AnswerLog): (record: ItemRecord) => number | undefined {
  const number = agent === null ? null : log.agents.indexOf(agent);
  return ({ first, last, deciding, votes }) => {
    const turn = moment === "first" ? first : agent === null ? deciding : last;
    if (!turn) return undefined;
    if (number === null) {
      votes.count(turn.stances);
      return votes.credit(TRUTH);
    }
    const position = turn.agents.indexOf(number);
    return position < 0 ? undefined : +(turn.stances[position] === TRUTH);
  };
}

/** In a debate: both sides at the end, both at the start, and the final vote against the agent before it heard anyone. */
function momentsOf([a, b]: Sides, debate: boolean): [Moment, Moment][] {
  const moments: [Moment, Moment][] = [["last", "last"]];
  if (!debate) return moments;
  moments.push(["first", "first"]);
  if (a.agent === null) moments.push(["last", "first"]);
  if (b.agent === null) moments.push(["first", "last"]);
  return moments;
}

export function comparisonRows(
  items: Items,
  sides: Sides,
  debate: boolean,
  cell: ComparisonRow["cell"],
): ComparisonRow[] {
  return momentsOf(sides, debate).map((moments) => {
    const scorers = sides.map((side, k) => scorer(side, moments[k], items.log));
    const [differences, clusters]: number[][] = [[], []];
    let [rightA, rightB] = [0, 0];
    for (const item of items.order) {
      const record = items.record(item);
      const [a, b] = scorers.map((score) => score(record));
      if (a === undefined || b === undefined) continue;
      rightA += a;
      rightB += b;
      differences.push(a - b);
      if (items.log.cluster) clusters.push(items.log.cluster[item]);
    }
    const n = differences.length;
    const [turnA, turnB] = debate ? moments : [null, null];
    const [accuracyA, accuracyB] = n > 0 ? [rightA / n, rightB / n] : [null, null];
    const [onlyA, onlyB] = [1, -1].map((sign) => sumOf(differences.map((value) => Math.max(0, sign * value))));
    return {
      ...{ cell, a: sides[0].name, b: sides[1].name, turnA, turnB, n, accuracyA, accuracyB, onlyA, onlyB },
      ...pairedDifference(differences, items.log.cluster && clusters),
    };
  });
}
