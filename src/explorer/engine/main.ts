// A thread of the page. One leads: it checks the controls, cuts the work into jobs and summarises their results.
// Others play those jobs, and one traces a task.
import "./no-eval.js";
import { BUILT_IN_ONLY } from "../../catalog/load.js";
import { type BlocksJob, type BlocksResult, simulateBlocks } from "../../experiment/blocks.js";
import { Plans } from "../../experiment/plans.js";
import { inOrder } from "../../runner/in-order.js";
import type { BlockPlayer } from "../../session/cells.js";
import type { FromThread, Settled, ToThread } from "../messages.js";
import { Answerer } from "./answerer.js";
import { messageOf, Settings } from "./settings.js";
import { traceOf } from "./trace.js";

const plans = new Plans(BUILT_IN_ONLY);
const send = (message: FromThread): void => postMessage(message);
const waiting = new Map<string, (settled: Settled<BlocksResult>) => void>();
let latest = 0;
let answerer: Answerer | undefined;

function settle<Result>(work: () => Result): Settled<Result> {
  try {
    return { result: work() };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

function playerFor(ticket: number, threads: number): BlockPlayer {
  let jobs = 0;
  const play = ({ input }: { input: BlocksJob }): Promise<Settled<BlocksResult>> =>
    new Promise((resolve) => {
      const job = `${ticket}.${jobs++}`;
      waiting.set(job, resolve);
      send({ type: "play", ticket, job, input });
    });
  return {
    plans,
    async *map(_, items) {
      for await (const [item, settled] of inOrder(items, () => 4 * threads, play)) {
        if ("fault" in settled) throw new Error(settled.fault);
        yield [item, settled.result];
      }
    },
  };
}

function ask({ ticket, scenario, question, threads, blank }: Extract<ToThread, { type: "ask" }>): void {
  latest = ticket;
  // The earlier question now waits for ever, and is collected.
  waiting.clear();
  // Questions that queued up while this thread was busy are passed over.
  setTimeout(() => {
    if (latest !== ticket) return;
    answerer ??= new Answerer(new Settings(scenario, plans));
    answerer.answer(question, blank, playerFor(ticket, threads), (answer) => send({ type: "answer", ticket, answer }));
  });
}

addEventListener("message", ({ data }: MessageEvent<ToThread>) => {
  if (data.type === "ask") ask(data);
  else if (data.type === "play") {
    send({ type: "settled", job: data.job, settled: settle(() => simulateBlocks(data.input, plans)) });
  } else if (data.type === "trace") {
    send({
      type: "traced",
      settled: settle(() => traceOf(new Settings(data.scenario, plans), data.edits, data.place)),
    });
  } else {
    waiting.get(data.job)?.(data.settled);
    waiting.delete(data.job);
  }
});
