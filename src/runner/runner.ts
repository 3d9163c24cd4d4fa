import { setImmediate } from "node:timers/promises";

/** Runs jobs somewhere. */
export interface Runner<Job> {
  readonly workers: number;
  run(job: Job): Promise<unknown>;
  close(): Promise<void>;
}

/** Runs jobs on this thread, and lets timers and signals in between them. */
export function inlineRunner<Job>(execute: (job: Job) => unknown): Runner<Job> {
  let open = true;
  return {
    workers: 1,
    run: (job) => setImmediate().then(() => (open ? execute(job) : undefined)),
    async close(): Promise<void> {
      open = false;
    },
  };
}

export async function threadRunner<Job>(
  script: URL,
  workerData: object | undefined,
  workers: number,
): Promise<Runner<Job>> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Job, unknown>({
    filename: new URL("../runner/thread.cjs", import.meta.url).href,
    workerData: { ...workerData, script: script.href },
    minThreads: workers,
    maxThreads: workers,
    // A second job waits in each thread, so that none idles while this one is busy.
    concurrentTasksPerWorker: 2,
    recordTiming: false,
    // Without this limit each thread's young generation grows to 48 MB over a long run, all of it short-lived garbage.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  return {
    workers,
    run: (job) => pool.run(job),
    close(): Promise<void> {
      // A result that arrives for a job just abandoned is no fault.
      pool.on("error", () => undefined);
      return pool.destroy();
    },
  };
}
