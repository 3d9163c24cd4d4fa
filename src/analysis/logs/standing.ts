import type { AnswerLog, Poll } from "./answer-log.js";

/** One turn of an item's debate, as rows of the log. */
interface TurnRows {
  readonly turn: number;
  /** The answers given at this turn are the rows from `from` up to `to`. */
  readonly from: number;
  readonly to: number;
  /** If an agent who spoke earlier is silent at this turn: the row of each agent's latest answer, in order of agent. */
  readonly standing?: Int32Array;
}

/** An item's turns in order. An agent's answer stands until it gives another, so one who stops keeps its last. */
export function turnsOf({ agent, turn, firstRow }: AnswerLog, item: number): TurnRows[] {
  const turns: TurnRows[] = [];
  const end = firstRow[item + 1];
  for (let from = firstRow[item], to = from; from < end; from = to) {
    while (to < end && turn[to] === turn[from]) to++;
    const before = turns.at(-1);
    turns.push({ turn: turn[from], from, to, standing: before && standingRows(agent, before, from, to) });
  }
  return turns;
}

/** Merges the rows of a turn with those that stood before it. Undefined if every earlier speaker speaks again. */
function standingRows(agent: Int32Array, before: TurnRows, from: number, to: number): Int32Array | undefined {
  let same = !before.standing && before.to - before.from === to - from;
  for (let row = from; same && row < to; row++) same = agent[row] === agent[row - (to - from)];
  if (same) return undefined;
  const rows: number[] = [];
  let next = from;
  for (let k = 0; k < (before.standing?.length ?? before.to - before.from); k++) {
    const earlier = before.standing?.[k] ?? before.from + k;
    while (next < to && agent[next] < agent[earlier]) rows.push(next++);
    rows.push(next < to && agent[next] === agent[earlier] ? next++ : earlier);
  }
  while (next < to) rows.push(next++);
  return rows.length > to - from ? Int32Array.from(rows) : undefined;
}

/** What a column of the log holds for the answers that stand after a turn. */
export function standingIn<Column extends Int32Array | Float64Array>(column: Column, rows: TurnRows): Column {
  const { from, to, standing } = rows;
  if (!standing) return column.subarray(from, to) as Column;
  return column.slice(0, standing.length).map((_, k) => column[standing[k]]) as Column;
}

/** The answers that stand after `turn`, on every item begun by then. There are none if the log has no such turn. */
export function* standingPolls(log: AnswerLog, turn: number): Generator<Poll> {
  if (!log.turn.includes(turn)) return;
  for (let item = 0; item < log.items.length; item++) {
    const rows = turnsOf(log, item).findLast((own) => own.turn <= turn);
    if (!rows) continue;
    yield {
      item,
      truth: log.truth[item],
      agents: standingIn(log.agent, rows),
      answers: standingIn(log.answer, rows),
      confidences: standingIn(log.confidence, rows),
    };
  }
}
