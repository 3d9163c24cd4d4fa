import { audit, dryRun, power, report, run, shard } from "dissensus";
import { expect, test } from "vitest";

test.each([
  [() => run("jury", { replicate: 3 }), /"replicate" is no option here.*"replicates"/],
  [() => run("jury", { out: "never", format: "parquet" }), /"format" is no option.*tableFormat/],
  [() => run("jury", { tableFormat: "parquet" }), /tableFormat needs out/],
  [() => power("vote-or-single", { budgets: 1 }), /"budget"/],
  [() => report("never", { metric: "brier" }), /"metrics"/],
  [() => audit("never.csv", { column: {} }), /"columns"/],
  [() => dryRun("run", "jury", { budget: 1 }), /"budget" is no option/],
  [() => shard("run", "jury", { shard: "1/2", out: "never", seeds: 2 }), /"seed"/],
])("a misspelt or idle option is refused: %#", async (call, message) => {
  await expect(call()).rejects.toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
});
