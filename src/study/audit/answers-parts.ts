import { InputError } from "../../kernel/input-error.js";
import { type AnswerLog, UNKNOWN } from "../../logs/answer-log.js";

export const SPLITS = ["domain", "panel"] as const;
export type Split = (typeof SPLITS)[number];

/** Per item: the first agent of its panel. Agents are in one panel if shared items link them. */
function panelsOf({ agents, agent, firstRow, items }: AnswerLog): Int32Array {
  const parent = Int32Array.from(agents, (_, k) => k);
  const root = (start: number): number => {
    let at = start;
    for (; parent[at] !== at; at = parent[at]) parent[at] = parent[parent[at]];
    return at;
  };
  for (let item = 0; item < items.length; item++) {
    for (let row = firstRow[item] + 1; row < firstRow[item + 1]; row++) {
      const [one, other] = [root(agent[row - 1]), root(agent[row])];
      parent[Math.max(one, other)] = Math.min(one, other);
    }
  }
  return Int32Array.from(items, (_, item) => root(agent[firstRow[item]]));
}

/** The log of these items, and of the agents who were asked them. */
function restricted(log: AnswerLog, items: readonly number[]): AnswerLog {
  const rows: number[] = [];
  const firstRow = new Int32Array(items.length + 1);
  items.forEach((item, k) => {
    for (let row = log.firstRow[item]; row < log.firstRow[item + 1]; row++) rows.push(row);
    firstRow[k + 1] = rows.length;
  });
  const agents = [...new Set(rows.map((row) => log.agent[row]))].sort((a, b) => a - b);
  const seats = new Map(agents.map((agent, seat) => [agent, seat]));
  return {
    ...log,
    items: items.map((item) => log.items[item]),
    agents: agents.map((agent) => log.agents[agent]),
    family: Int32Array.from(agents, (agent) => log.family[agent]),
    truth: Int32Array.from(items, (item) => log.truth[item]),
    domain: Int32Array.from(items, (item) => log.domain[item]),
    difficulty: Float64Array.from(items, (item) => log.difficulty[item]),
    firstRow,
    agent: Int32Array.from(rows, (row) => seats.get(log.agent[row]) ?? 0),
    turn: Int32Array.from(rows, (row) => log.turn[row]),
    answer: Int32Array.from(rows, (row) => log.answer[row]),
    confidence: Float64Array.from(rows, (row) => log.confidence[row]),
  };
}

/** Each domain's log, or each panel's under the name of its first agent. */
export function* partsOf(log: AnswerLog, by: Split): Generator<[name: string, part: AnswerLog]> {
  if (by === "domain" && log.domains.length === 0) throw new InputError("--by domain: the log has no domains");
  const [keys, names] = by === "domain" ? [log.domain, log.domains] : [panelsOf(log), log.agents];
  const parts = new Map<number, number[]>();
  keys.forEach((key, item) => {
    if (!parts.has(key)) parts.set(key, []);
    parts.get(key)?.push(item);
  });
  for (const [key, items] of parts) yield [key === UNKNOWN ? "" : names[key], restricted(log, items)];
}
