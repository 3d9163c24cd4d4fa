import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { explore } from "dissensus";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isDeepStrictEqual as inBrowsers } from "../../src/explorer/browser/util.ts";
import { command, scratch } from "../support.ts";

test("it never replaces a file", async () => {
  const path = scratch({ "page.html": "mine" });
  await expect(explore("jury", { out: path("page.html") })).rejects.toThrow(/already exists/);
  expect(readFileSync(path("page.html"), "utf8")).toBe("mine");
});

test("a module and a bad override are refused, and nothing is written", async () => {
  const out = scratch()("page.html");
  const { status, stderr } = command("explore", "jury", "--out", out, "--module", "mine.js");
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot bundle a module")]);
  await expect(explore("jury", { out, set: { correlation: 2 } })).rejects.toThrow("correlation: must be at most 1");
  expect(() => readFileSync(out)).toThrow(/ENOENT/);
});

test("the page names none of its author's folders", async () => {
  const path = scratch({ "mine.yaml": "agents: [{ count: 3 }]" });
  const { page, bytes } = await explore(path("mine.yaml"), { out: path("page.html") });
  expect(readFileSync(page)).toHaveLength(bytes);
  expect(readFileSync(page, "utf8").includes(path())).toBe(false);
});

test("the browser compares plain data as Node does", () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(0, -0, 1, "1", null, undefined),
      fc.array(tie("tree"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("0", "a"), tie("tree"), { maxKeys: 2, noNullPrototype: true }),
    ),
  }));
  const agree = (one, other) => inBrowsers(one, other) === isDeepStrictEqual(one, other);
  const property = fc.property(tree, tree, (one, other) => agree(one, other) && agree(one, structuredClone(one)));
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
