import type { Graph } from "../network.js";

/** A graph's edges as one flat walk, which V8 runs much faster than a short loop for each speaker. */
export class Circuit {
  /** The edges, from the last speaker's last to the first speaker's first. */
  readonly edges: Int32Array;
  /** Per edge. */
  readonly speaker: Int32Array;
  /** Per speaker: how many edges it has. */
  readonly degree: Int32Array;
  /** Per speaker: how many messages it sends at a turn. A post on a board is one. */
  readonly messages: Int32Array;
  readonly total: number;

  constructor(
    readonly graph: Graph,
    readonly order: Int32Array,
    board: boolean,
  ) {
    const { firstEdge, listener } = graph;
    this.edges = new Int32Array(listener.length);
    this.speaker = new Int32Array(listener.length);
    this.degree = order.map((_, speaker) => firstEdge[speaker + 1] - firstEdge[speaker]);
    this.messages = this.degree.map((edges) => (board ? 1 : edges));
    this.total = this.messages.reduce((sum, count) => sum + count, 0);
    let at = listener.length;
    for (const speaker of order) {
      for (let edge = firstEdge[speaker]; edge < firstEdge[speaker + 1]; edge++) {
        this.edges[--at] = edge;
        this.speaker[edge] = speaker;
      }
    }
  }
}
