import type { Graph } from "../network.js";

const NOBODY = new Int32Array(0);

/** A graph's edges as one flat walk, which V8 runs much faster than a short loop for each speaker. */
export class EdgeList {
  /** The edges, from the last speaker's last to the first speaker's first. */
  edges: Int32Array;
  /** Per edge. */
  readonly speaker: Int32Array;
  /** Per speaker: how many edges it has. */
  readonly degree: Int32Array;
  /** How many messages are sent at a turn. A post on a board is one. */
  messages: number;
  /** The agents who can hear another. */
  listeners: Int32Array;
  /** Room for every edge of the graph. */
  private readonly room: Int32Array;

  constructor(
    readonly graph: Graph,
    readonly order: Int32Array,
    board: boolean,
  ) {
    const { firstEdge, listener } = graph;
    this.room = new Int32Array(listener.length);
    this.edges = this.room;
    this.speaker = new Int32Array(listener.length);
    this.degree = order.map((_, speaker) => firstEdge[speaker + 1] - firstEdge[speaker]);
    this.messages = board ? order.length : listener.length;
    this.listeners = Int32Array.from(new Set(listener));
    let at = listener.length;
    for (const speaker of order) {
      for (let edge = firstEdge[speaker]; edge < firstEdge[speaker + 1]; edge++) {
        this.edges[--at] = edge;
        this.speaker[edge] = speaker;
      }
    }
  }

  /** Keeps, of a graph in which all hear all, the edges between the agents who are `asked`, whom `seated` lists. */
  narrow(asked: Uint8Array, seated: Int32Array): void {
    const count = seated.length;
    const { room, degree, order } = this;
    const { firstEdge, listener } = this.graph;
    this.messages = count * Math.max(0, count - 1);
    this.listeners = count > 1 ? seated : NOBODY;
    if (this.edges.length !== this.messages) this.edges = room.subarray(0, this.messages);
    for (let place = 0, at = this.messages; place < order.length; place++) {
      const speaker = order[place];
      degree[speaker] = asked[speaker] * (count - 1);
      if (asked[speaker] === 0) continue;
      for (let edge = firstEdge[speaker], end = firstEdge[speaker + 1]; edge < end; edge++) {
        if (asked[listener[edge]] === 1) room[--at] = edge;
      }
    }
  }
}
