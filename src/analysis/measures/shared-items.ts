import type { FirstAnswers } from "../../records/first-answers.js";

/** How often both agents were right, only the first, only the second, and neither. It is reused. */
type TwoByTwo = Float64Array;

/**
 * Pair counts for a panel in which not every agent meets every item. The pairs of one agent are counted at a time,
 * so memory grows with the answers and not with the pairs.
 */
export class SharedItems {
  /** Per answer: twice its agent, plus one if it was wrong. */
  private readonly answers: number[] = [];
  /** Per item: where its answers end, and its block. */
  private readonly ends: number[] = [];
  private readonly blocks: number[] = [];

  constructor(private readonly agents: number) {}

  /** Items must come block by block. */
  add({ firstAgents, firstStances, truth }: Required<FirstAnswers>, block: number): void {
    if (firstAgents.length < 2) return;
    for (let k = 0; k < firstAgents.length; k++) this.answers.push(2 * firstAgents[k] + +(firstStances[k] !== truth));
    this.ends.push(this.answers.length);
    this.blocks.push(block);
  }

  /** Visits each pair that shares an item, and then, for each block that it has items in, its table without them. */
  visit(
    whole: (first: number, second: number, table: TwoByTwo) => void,
    without?: (second: number, block: number, table: TwoByTwo) => void,
  ): void {
    const { agents, blocks } = this;
    const [answers, ends] = [Int32Array.from(this.answers), Int32Array.from(this.ends)];
    // Each agent's answers, as a linked list in ascending order.
    const head = new Int32Array(agents).fill(-1);
    const next = new Int32Array(answers.length);
    const itemOf = new Int32Array(answers.length);
    for (let row = answers.length - 1, item = ends.length - 1; row >= 0; row--) {
      if (item > 0 && row < ends[item - 1]) item--;
      itemOf[row] = item;
      next[row] = head[answers[row] >> 1];
      head[answers[row] >> 1] = row;
    }
    const [total, part] = [new Partners(agents), new Partners(agents)];
    const table = new Float64Array(4);
    for (let first = 0; first < agents; first++) {
      for (let row = head[first]; row >= 0; row = next[row]) total.count(answers, row, ends[itemOf[row]]);
      for (const second of total.met) {
        for (let cell = 0; cell < 4; cell++) table[cell] = total.cells[4 * second + cell];
        whole(first, second, table);
      }
      for (let row = head[first]; without && row >= 0; row = next[row]) {
        const block = blocks[itemOf[row]];
        part.count(answers, row, ends[itemOf[row]]);
        if (next[row] >= 0 && blocks[itemOf[next[row]]] === block) continue;
        for (const second of part.met) {
          for (let at = 4 * second, cell = 0; cell < 4; cell++, at++) table[cell] = total.cells[at] - part.cells[at];
          without(second, block, table);
        }
        part.clear();
      }
      total.clear();
    }
  }
}

/** One agent's tables with the later agents that it has met. */
class Partners {
  met: number[] = [];
  readonly cells: Int32Array;
  private readonly seen: Uint8Array;

  constructor(agents: number) {
    this.cells = new Int32Array(4 * agents);
    this.seen = new Uint8Array(agents);
  }

  count(answers: Int32Array, row: number, end: number): void {
    const { cells, seen, met } = this;
    const own = 2 * (answers[row] & 1);
    for (let other = row + 1; other < end; other++) {
      const second = answers[other] >> 1;
      cells[4 * second + own + (answers[other] & 1)]++;
      if (seen[second] === 1) continue;
      seen[second] = 1;
      met.push(second);
    }
  }

  clear(): void {
    for (const second of this.met) {
      this.seen[second] = 0;
      for (let cell = 0; cell < 4; cell++) this.cells[4 * second + cell] = 0;
    }
    this.met = [];
  }
}
