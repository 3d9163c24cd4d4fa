import type { Embedded } from "../../commands/explore/html.js";
import type { Answer, Edits, FromThread, Place, Question, Settled, ToThread, Trace } from "../messages.js";

const MOST_PLAYERS = 8;
/** Milliseconds for which a thread may go on with cancelled work. A new thread takes about as long to start. */
const GRACE = 300;
/** The same for the leading thread, whose finished results are lost with it. */
const LEAD_GRACE = 4000;

/** A worker that starts when it is first needed, and again after it has been stopped. */
class Thread {
  /** What it was last sent, until it has answered. */
  private task: ToThread | undefined;
  private worker: Worker | undefined;

  constructor(
    private readonly source: string,
    private readonly hear: (message: FromThread) => void,
    private readonly onError: (message: string) => void,
  ) {}

  get isBusy(): boolean {
    return this.task !== undefined;
  }

  start(): Worker {
    if (this.worker) return this.worker;
    this.worker = new Worker(this.source);
    this.worker.onmessage = ({ data }: MessageEvent<FromThread>): void => {
      this.task = undefined;
      this.hear(data);
    };
    this.worker.onerror = ({ message }): void => {
      this.stop();
      this.onError(`A thread of the page failed: ${message ?? "the browser would not start it"}`);
    };
    return this.worker;
  }

  begin(task: ToThread): void {
    this.task = task;
    this.start().postMessage(task);
  }

  /** Stops it if it is still at its present task after a while, and then calls `after`. */
  cancel(grace: number, after: () => void): void {
    const { task } = this;
    if (!task) return;
    setTimeout(() => {
      if (this.task !== task) return;
      this.stop();
      after();
    }, grace);
  }

  private stop(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    [this.worker, this.task] = [undefined, undefined];
  }
}

export interface Listener {
  onAnswer(answer: Answer): void;
  onTrace(settled: Settled<Trace>): void;
}

/** The page's workers. A new question cancels all the work on the last. */
export class Threads {
  private readonly lead: Thread;
  private readonly tracer: Thread;
  private readonly players: Thread[];
  private queue: ToThread[] = [];
  private ticket = 0;
  private nextTrace: ToThread | undefined;

  constructor(
    engine: string,
    private readonly scenario: Embedded,
    private readonly listener: Listener,
  ) {
    const source = URL.createObjectURL(new Blob([engine], { type: "text/javascript" }));
    const failed = (message: string): void => listener.onAnswer({ type: "fault", part: "current", index: 0, message });
    const thread = (): Thread => new Thread(source, (message) => this.hear(message), failed);
    const count = Math.max(1, Math.min(MOST_PLAYERS, navigator.hardwareConcurrency - 1));
    [this.lead, this.tracer, this.players] = [thread(), thread(), Array.from({ length: count }, thread)];
    for (const own of [this.lead, this.players[0]]) own.start();
  }

  ask(question: Question, blank: boolean): void {
    const { scenario, players } = this;
    this.queue = [];
    for (const player of players) player.cancel(GRACE, () => this.dispatch());
    const message = { type: "ask", ticket: ++this.ticket, scenario, question, threads: players.length, blank } as const;
    this.lead.begin(message);
    // The thread may still be checking an earlier question. Before the first, it can only be slow to start.
    if (this.ticket > 1) this.lead.cancel(LEAD_GRACE, () => this.lead.begin(message));
  }

  trace(edits: Edits, place: Place): void {
    this.nextTrace = { type: "trace", scenario: this.scenario, edits, place };
    this.tracer.cancel(GRACE, () => this.dispatch());
    this.dispatch();
  }

  private hear(message: FromThread): void {
    if (message.type === "traced") {
      if (!this.nextTrace) this.listener.onTrace(message.settled);
    } else if (message.type === "settled") {
      this.lead.start().postMessage(message);
    } else if (message.ticket === this.ticket) {
      if (message.type === "answer") this.listener.onAnswer(message.answer);
      else this.queue.push(message);
    }
    this.dispatch();
  }

  private dispatch(): void {
    for (const player of this.players) {
      const job = player.isBusy ? undefined : this.queue.shift();
      if (job) player.begin(job);
    }
    if (!this.nextTrace || this.tracer.isBusy) return;
    this.tracer.begin(this.nextTrace);
    this.nextTrace = undefined;
  }
}
