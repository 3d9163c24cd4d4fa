import { Piscina } from "piscina";
import { loadRegistry } from "./catalog/load.js";
import { arraysOf, type BlocksResult } from "./experiment/blocks.js";
import { executeJob, type Job } from "./experiment/jobs.js";
import { Plans } from "./experiment/plans.js";
import { largeBuffers } from "./kernel/large-arrays.js";

const plans = new Plans(await loadRegistry(Piscina.workerData.modules));

export default function work(job: Job): unknown {
  const answer = executeJob(job, plans);
  if (job.kind !== "blocks" || !("result" in answer)) return answer;
  const buffers = largeBuffers(arraysOf(answer.result as BlocksResult));
  if (buffers.length === 0) return answer;
  // Large sums are moved to the other thread, and not copied.
  const movable = { [Piscina.transferableSymbol]: buffers, [Piscina.valueSymbol]: answer };
  return Piscina.move(movable as unknown as Parameters<typeof Piscina.move>[0]);
}
