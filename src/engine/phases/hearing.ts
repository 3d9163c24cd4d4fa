import { countBits, lowestBit } from "../../kernel/bits.js";
import { NO_ANSWER } from "../../records/task-record.js";
import type { Buffers } from "../buffers.js";
import { NONE } from "./delayed-messages.js";
import type { Post } from "./post.js";
import { UnseenClaims } from "./unseen-claims.js";

// V8 folds a module's own constants into compiled code, but looks an imported one up at each use.
const SILENT = NO_ANSWER;
const UNHEARD = -1;

/**
 * Takes in the messages that have arrived, the newest first.
 * Floating-point sums depend on their order, so changing it would change seeded output.
 */
export class Hearing {
  /** Agent by option: the prestige behind the latest stances it has heard. */
  readonly support: Float64Array;
  /** Per agent: the prestige of all the speakers whose stance it has heard. */
  readonly audience: Float64Array;
  /** Per edge: the latest snapshot whose stance came along it, or `UNHEARD`. */
  latest = new Int32Array(0);
  /** The edges whose last message has missed this turn. */
  private missed = new Int32Array(0);
  /** The messages of this turn: the edge of each, who hears it, and its snapshot. */
  private along = new Int32Array(0);
  private hearer = new Int32Array(0);
  private heard = new Int32Array(0);
  /** Only needed where a bit set of claims takes more than one 32-bit word. */
  private readonly unseen: UnseenClaims | undefined;

  constructor(
    private readonly task: Buffers,
    private readonly post: Post,
  ) {
    this.support = new Float64Array(task.plan.agents.count * task.plan.options);
    this.unseen = task.holdings.words > 1 ? new UnseenClaims(task.holdings, post.claims) : undefined;
    this.audience = new Float64Array(task.plan.agents.count);
  }

  open(): void {
    const { task, support, audience } = this;
    const edges = task.state.graph.listener.length;
    if (this.latest.length < edges) {
      this.latest = new Int32Array(edges);
      this.missed = new Int32Array(edges);
      this.along = new Int32Array(edges * task.plan.deadline);
      this.hearer = new Int32Array(edges * task.plan.deadline);
      this.heard = new Int32Array(edges * task.plan.deadline);
    }
    const { latest } = this;
    // A panel is drawn from many agents, and `fill` beats a loop only on long arrays.
    if (task.hasPanel) {
      latest.fill(UNHEARD);
      support.fill(0);
    } else {
      for (let edge = 0; edge < edges; edge++) latest[edge] = UNHEARD;
      for (let at = 0; at < support.length; at++) support[at] = 0;
    }
    for (let agent = 0; agent < audience.length; agent++) audience[agent] = 0;
    if (!task.plan.scenario.discussion.blind) this.recallFirstStances();
  }

  hear(turn: number): void {
    const arrived = this.listDelayed(turn, this.listPrompt(turn));
    const withClaims = this.hearStances(arrived);
    if (this.unseen === undefined) this.hearFewClaims(withClaims);
    else this.hearManyClaims(withClaims, turn, this.unseen);
    if (this.post.countsCopies) this.countStatements(withClaims);
  }

  /** A first stance that was heard stands until a message from the same speaker replaces it. */
  private recallFirstStances(): void {
    const { task, support, audience, latest } = this;
    const { options } = task.plan;
    const { order, graph } = task.state;
    const heard = new Float64Array(options);
    const waiting = new Set(order);
    let total = 0;
    for (const agent of order) {
      if (task.record.asked[agent] === 0) continue;
      const stance = task.record.firstStances[agent];
      support.set(heard, agent * options);
      audience[agent] = total;
      waiting.delete(agent);
      if (stance === NO_ANSWER) continue;
      heard[stance] += task.prestige[agent];
      total += task.prestige[agent];
      for (let edge = graph.firstEdge[agent]; edge < graph.firstEdge[agent + 1]; edge++) {
        this.post.stance[agent] = stance;
        if (waiting.has(graph.listener[edge])) latest[edge] = agent;
      }
    }
  }

  /** Lists the last turn's messages that have arrived, and returns how many. The rest are set aside for a later turn. */
  private listPrompt(turn: number): number {
    const { post, along, heard, missed } = this;
    const { delayDraw } = post;
    const { edges, speaker } = post.edgeList;
    const tooSlow = post.slower[0];
    const first = (turn - 1) * this.audience.length;
    let count = 0;
    for (let k = 0; k < edges.length; k++) {
      const edge = edges[k];
      if (delayDraw[edge] < tooSlow) missed[k - count] = edge;
      else {
        along[count] = edge;
        heard[count++] = first + speaker[edge];
      }
    }
    post.delay(turn, missed, edges.length - count);
    return count;
  }

  private listDelayed(turn: number, listed: number): number {
    const { next, edge, snapshot } = this.post.delayed;
    let count = listed;
    for (let message = next[turn]; message !== NONE; message = next[message]) {
      this.along[count] = edge[message];
      this.heard[count++] = snapshot[message];
    }
    return count;
  }

  /** Hears the stances, keeps in the list the messages that bring claims, even overtaken ones, and returns how many. */
  private hearStances(count: number): number {
    const { along, hearer, heard, latest, support, audience, post, task } = this;
    const { stance, hasClaims } = post;
    const { speaker } = post.edgeList;
    const { listener } = task.state.graph;
    const { prestige } = task;
    const { options } = task.plan;
    let kept = 0;
    for (let k = 0; k < count; k++) {
      const edge = along[k];
      const snapshot = heard[k];
      const agent = listener[edge];
      hearer[kept] = agent;
      heard[kept] = snapshot;
      kept += hasClaims[snapshot];
      const earlier = latest[edge];
      const said = stance[snapshot];
      const weight = prestige[speaker[edge]];
      const row = Math.imul(agent, options);
      if (snapshot < earlier || said === SILENT) continue;
      if (earlier === UNHEARD) audience[agent] += weight;
      else support[row + stance[earlier]] -= weight;
      support[row + said] += weight;
      latest[edge] = snapshot;
    }
    return kept;
  }

  /** Each set of claims is one word. */
  private hearFewClaims(count: number): void {
    const { hearer, heard } = this;
    const { claims } = this.post;
    const { carried } = this.task.holdings;
    for (let k = 0; k < count; k++) {
      const fresh = claims[heard[k]] & ~carried[hearer[k]];
      if (fresh !== 0) this.takeUp(hearer[k], heard[k], 0, fresh);
    }
  }

  private hearManyClaims(count: number, turn: number, unseen: UnseenClaims): void {
    const { hearer, heard } = this;
    const { claims } = this.post;
    const { words, carried } = this.task.holdings;
    const { first, end, lacking } = unseen;
    unseen.survey(turn - 1);
    for (let k = 0; k < count; k++) {
      const agent = hearer[k];
      const snapshot = heard[k];
      for (let word = first[snapshot]; lacking[agent] > 0 && word < end[snapshot]; word++) {
        const fresh = claims[snapshot * words + word] & ~carried[agent * words + word];
        if (fresh === 0) continue;
        lacking[agent] -= countBits(fresh);
        this.takeUp(agent, snapshot, word, fresh);
      }
    }
  }

  /** The agent meets, and from now on carries, the `fresh` claims of one word of a snapshot. */
  private takeUp(agent: number, snapshot: number, word: number, fresh: number): void {
    const { holdings } = this.task;
    holdings.carried[agent * holdings.words + word] |= fresh;
    for (let rest = fresh; rest !== 0; rest &= rest - 1) {
      const claim = (word << 5) + lowestBit(rest);
      // A pointer is not a restatement, but an agent who meets the origin through it counts that origin once.
      const isNew = holdings.meet(agent, claim);
      if (!this.post.mentions.allStated && isNew) this.followPointer(agent, snapshot, claim);
    }
  }

  /** The first four options are written out: a loop that short costs V8 more to enter than to run. */
  private countStatements(count: number): void {
    const { hearer, heard } = this;
    const { stated: sent } = this.post;
    const { stated } = this.task.holdings;
    const { options } = this.task.plan;
    for (let k = 0; k < count; k++) {
      const from = heard[k] * options;
      const to = hearer[k] * options;
      stated[to] += sent[from];
      stated[to + 1] += sent[from + 1];
      if (options > 2) stated[to + 2] += sent[from + 2];
      if (options > 3) stated[to + 3] += sent[from + 3];
    }
    for (let k = 0; options > 4 && k < count; k++) {
      const from = heard[k] * options;
      const to = hearer[k] * options;
      for (let option = 4; option < options; option++) stated[to + option] += sent[from + option];
    }
  }

  private followPointer(agent: number, snapshot: number, claim: number): void {
    const { count } = this.task.plan.agents;
    const turn = Math.floor(snapshot / count);
    if (!this.post.mentions.isStatement(snapshot % count, turn, claim)) this.task.holdings.state(agent, claim);
  }
}
