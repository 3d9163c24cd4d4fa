/** The domain of an item, or the family of an agent, that the log does not give. */
export const UNKNOWN = -1;

/** Who answered what, whichever format it came from. Names are stored once; everything else is an index into them. */
export interface AnswerLog {
  readonly items: readonly string[];
  readonly agents: readonly string[];
  /** Every text that occurs as an answer or a truth. */
  readonly labels: readonly string[];
  readonly domains: readonly string[];
  readonly families: readonly string[];
  /** Per item. */
  readonly truth: Int32Array;
  readonly domain: Int32Array;
  /** Per item, if the option `cluster` was given: a number that the items of one cluster share. */
  readonly cluster?: Int32Array;
  /** Per item, from outside the panel; NaN where the log gives none. */
  readonly difficulty: Float64Array;
  /** Per agent. */
  readonly family: Int32Array;
  /** Per agent, if the option `costs` found a column `cost`: the mean cost of its rows by turn, or NaN if they have none. */
  readonly price?: readonly ReadonlyMap<number, number>[];
  /** Item k has the rows from `firstRow[k]` up to `firstRow[k + 1]`, ordered by turn and then by agent. */
  readonly firstRow: Int32Array;
  /** Per row. An abstention is `NO_ANSWER`; a question that was never asked has no row. */
  readonly agent: Int32Array;
  readonly turn: Int32Array;
  readonly answer: Int32Array;
  /** Per row: the stated chance that the answer is right; NaN where the log gives none. */
  readonly confidence: Float64Array;
  /** It says only who was right, so all wrong answers share one label and their agreement means nothing. */
  readonly correctnessOnly: boolean;
  /** What the reader chose or left out, for the user to see. */
  readonly notes?: readonly string[];
}

/** The log of these items, and of the agents who were asked them. */
export function restricted(log: AnswerLog, items: readonly number[]): AnswerLog {
  const rows: number[] = [];
  const firstRow = new Int32Array(items.length + 1);
  items.forEach((item, k) => {
    for (let row = log.firstRow[item]; row < log.firstRow[item + 1]; row++) rows.push(row);
    firstRow[k + 1] = rows.length;
  });
  const agents = [...new Set(rows.map((row) => log.agent[row]))].sort((a, b) => a - b);
  const positions = new Map(agents.map((agent, k) => [agent, k]));
  return {
    ...log,
    items: items.map((item) => log.items[item]),
    agents: agents.map((agent) => log.agents[agent]),
    family: Int32Array.from(agents, (agent) => log.family[agent]),
    ...(log.price && { price: agents.map((agent) => log.price?.[agent] ?? new Map()) }),
    truth: Int32Array.from(items, (item) => log.truth[item]),
    domain: Int32Array.from(items, (item) => log.domain[item]),
    cluster: log.cluster && Int32Array.from(items, (item) => log.cluster?.[item] ?? UNKNOWN),
    difficulty: Float64Array.from(items, (item) => log.difficulty[item]),
    firstRow,
    agent: Int32Array.from(rows, (row) => positions.get(log.agent[row]) ?? 0),
    turn: Int32Array.from(rows, (row) => log.turn[row]),
    answer: Int32Array.from(rows, (row) => log.answer[row]),
    confidence: Float64Array.from(rows, (row) => log.confidence[row]),
  };
}

/** One item at one turn: who was asked, in ascending order, and what each said. */
export interface Poll {
  readonly item: number;
  readonly truth: number;
  readonly agents: Int32Array;
  readonly answers: Int32Array;
  readonly confidences: Float64Array;
}
