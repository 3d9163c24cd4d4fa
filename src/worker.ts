import { Piscina } from "piscina";
import { loadRegistry } from "./catalog/load.js";
import { executeJob, type Job } from "./experiment/jobs.js";
import { Plans } from "./experiment/plans.js";

const plans = new Plans(await loadRegistry(Piscina.workerData.modules));

export default function work(job: Job): unknown {
  return executeJob(job, plans);
}
