import { InputError } from "../kernel/input-error.js";
import { threadRunner } from "../runner/runner.js";
import { commandNamed } from "./commands.js";
import { type AnyCommand, execute } from "./definition.js";

interface Call {
  readonly name: string;
  readonly subject: unknown;
  readonly options: object;
}

/** A fault of input travels as data, since an error loses its class between threads. */
type Answer = { rows: object } | { fault: string };

/** What the thread runs. */
export default async function answer({ name, subject, options }: Call): Promise<Answer> {
  try {
    const { rows } = await execute(commandNamed(name) as AnyCommand, subject, options);
    return { rows };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

/** Reading a file and fitting a model never pause, so only ending their thread can stop them. */
export async function onThread(call: Call, signal: AbortSignal): Promise<object> {
  signal.throwIfAborted();
  const thread = await threadRunner<Call>(new URL(import.meta.url), undefined, 1);
  const done = new AbortController();
  try {
    signal.throwIfAborted();
    const answered = (await new Promise<unknown>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
      thread.run(call).then(resolve, reject);
    })) as Answer;
    if ("fault" in answered) throw new InputError(answered.fault);
    return answered.rows;
  } finally {
    done.abort();
    await thread.close();
  }
}
