// A user's script: runs a shipped study on worker threads, and reports it.
import { type Report, type RunResult, report, run, type StudyOptions } from "dissensus";

const options: StudyOptions = {
  replicates: 4,
  workers: 2,
  modules: [new URL("threads.js", import.meta.url)],
  set: { measures: ["accuracy", "threads"] },
  out: "by-script",
};
const result: RunResult = await run("study-2-transmission", options);
const { finding }: Report = await report("by-script");
console.log(JSON.stringify({ ...result.toJSON(), finding, rows: result.summary.numRows() }));
