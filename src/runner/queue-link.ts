import { setTimeout } from "node:timers/promises";
import type { Redis } from "ioredis";
import { InputError } from "../kernel/input-error.js";
import { type QueueAddress, queueAddress } from "./queue-address.js";

const CONNECT_SECONDS = 5;
const LEAVE_SECONDS = 2;

export type Notify = (notice: string) => void;

/** An open connection to a queue's server, which comes back by itself after a break. */
export interface Link {
  readonly bullmq: typeof import("bullmq");
  readonly redis: Redis;
  readonly address: QueueAddress;
  /** Tells the user, with control characters blanked: a notice may quote what another machine wrote. */
  readonly notify: Notify;
}

export async function openLink(url: string, onNotice: Notify = console.error): Promise<Link> {
  const address = queueAddress(url);
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error) => {
    if (!/MODULE_NOT_FOUND$/.test(error.code)) throw error;
    throw new InputError("a queue needs the optional packages bullmq and ioredis: npm install bullmq@6 ioredis@6");
  });
  let connected = false;
  const redis = new Redis({
    ...address.options,
    protocol: 2,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 100,
    retryStrategy: (attempt) => (connected ? Math.min(100 * attempt, 2000) : null),
  });
  // The cause comes as an event; the promise says only that the connection closed.
  const failed = new Promise((_, reject) => redis.on("error", reject));
  try {
    const answered = Promise.race([failed, redis.connect().then(() => redis.ping())]);
    if (!(await within(CONNECT_SECONDS, answered))) throw new Error(`no answer in ${CONNECT_SECONDS} s`);
  } catch (error) {
    redis.disconnect();
    const cause = address.scrub(error);
    const denied = /WRONGPASS|NOAUTH/.test((error as Error).message);
    throw new InputError(
      `cannot use the queue at ${address.shown}: ${denied ? "the password or user is wrong or missing" : cause}`,
    );
  }
  connected = true;
  const notify: Notify = (notice) => onNotice(notice.replace(/\p{Cc}/gu, " "));
  const watch = (): void => {
    redis.once("reconnecting", () => {
      notify(`lost the queue at ${address.shown}; waiting for it to return`);
      redis.once("ready", () => {
        notify(`the queue at ${address.shown} is back`);
        watch();
      });
    });
  };
  watch();
  return { bullmq, redis, address, notify };
}

/** Tidies up if the server is there. What is left undone expires, so leaving never fails and never hangs. */
export async function beforeLeaving({ redis }: Link, tidy: () => Promise<unknown>): Promise<void> {
  if (redis.status === "ready") await within(LEAVE_SECONDS, tidy()).catch(() => undefined);
}

/** The replies to a pipeline's commands, or its first error. */
export async function replies(commands: { exec(): Promise<[Error | null, unknown][] | null> }): Promise<unknown[]> {
  // A transaction that was discarded has its cause in the command that was refused.
  const all = await commands.exec().catch((error: { previousErrors?: Error[] }) => {
    throw error.previousErrors?.[0] ?? error;
  });
  return (all ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
}

/** Calls `action` now and after every pause, until the signal. */
export async function repeat(seconds: number, signal: AbortSignal, action: () => Promise<void>): Promise<void> {
  while (!signal.aborted) {
    await action();
    await setTimeout(1000 * seconds, undefined, { signal }).catch(() => undefined);
  }
}

function within(seconds: number, work: Promise<unknown>): Promise<boolean> {
  return Promise.race([work.then(() => true), setTimeout(1000 * seconds, false, { ref: false })]);
}
