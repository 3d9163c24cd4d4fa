// `npm test` builds the bundles, so these hold of them; after tsc alone they hold of the plain modules.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "dissensus";
import { expect, test } from "vitest";
import { command, ROOT, scratch } from "../support.ts";

const TINY = ["jury", "--replicates", "2", "--set", "tasks.count=10"];

test.each(["1", "2"])("the library's InputError from a user's module is a fault of input, on %s workers", (workers) => {
  const file = scratch({
    "picky.mjs": `import { InputError } from "${pathToFileURL(join(ROOT, "dist/index.js"))}";
      import { isMainThread } from "node:worker_threads";
      function compile() {
        if (isMainThread === ${workers === "1"}) throw new InputError("it needs a quorum");
        return { decide() {} };
      }
      export default { kind: "protocol", name: "picky", compile };`,
  });
  const picky = ["--module", file("picky.mjs"), "--set", "decision.protocol=picky"];
  const { status, stderr } = command("run", ...TINY, ...picky, "--workers", workers);
  expect(stderr).toContain("it needs a quorum");
  expect(status).toBe(2);
});

test("a tiny run prints what the library's threads give", async () => {
  const result = await run("jury", { replicates: 2, set: { "tasks.count": 10 }, workers: 2 });
  expect(command("run", ...TINY, "--json").stdout).toBe(`${JSON.stringify(result)}\n`);
});

test("a value that reads like a request for help still runs", async () => {
  const result = await run("jury", { replicates: 2, set: { "tasks.count": 10 }, seed: "help" });
  expect(command("run", ...TINY, "--seed", "help", "--json").stdout).toBe(`${JSON.stringify(result)}\n`);
});
