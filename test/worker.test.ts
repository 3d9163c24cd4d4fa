import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { copies } from "../dist/scenario/copies-schema.js";
import { sections } from "../dist/scenario/curators/desk.js";
import { DEFAULT_COPIES, DEFAULT_DISPUTES } from "../dist/scenario/section-defaults.js";
import { ROOT } from "./support.ts";

test("a worker loads no Zod", async () => {
  const entryPoints = [join(ROOT, "src", "worker.ts")];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    write: false,
    metafile: true,
  });
  const importers = (name) =>
    Object.keys(metafile.inputs).filter((file) => metafile.inputs[file].imports.some(({ path }) => path === name));
  expect(importers("jstat")).not.toEqual([]);
  expect(importers("zod")).toEqual([]);
});

test("the defaults that a worker has without Zod are the schema's", () => {
  expect(DEFAULT_COPIES).toEqual(copies.parse({}));
  expect(DEFAULT_DISPUTES).toEqual(sections.disputes.parse({}));
});
