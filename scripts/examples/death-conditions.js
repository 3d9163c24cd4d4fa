// For a CI job: fails unless each world gives the verdict that it expects. Name your own files or folders of worlds.
import { check } from "dissensus";

const named = process.argv.slice(2);
const worlds = named.length > 0 ? named : ["death/02-increment-triggered"];

// One study errs now and then by design, so `quick` judges the rates of verdicts over several.
const { verdicts } = await check(worlds, { quick: true, signal: AbortSignal.timeout(600_000) });

for (const { scenario, condition, verdict, passed, reason } of verdicts) {
  console.log(`${passed ? "ok" : "FAILED"} ${scenario}: ${condition} ${verdict}${passed ? "" : ` (${reason})`}`);
  if (!passed) process.exitCode = 1;
}
