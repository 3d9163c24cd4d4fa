import { readdirSync } from "node:fs";
import * as library from "dissensus";
import { expect, test } from "vitest";
import { createProgram } from "../../dist/cli/program.js";
import { ALL_COMMANDS, COMMANDS } from "../../dist/commands/commands.js";
import { execute } from "../../dist/commands/definition.js";
import { flagWords } from "../../dist/commands/options.js";
import { scratch } from "../support.ts";

const TINY = { replicates: 2, tasks: { count: 5 }, agents: [{ count: 3 }] };

test("every listed command is a function of the library, under the list's name for it", () => {
  expect(Object.keys(library)).toEqual(expect.arrayContaining(Object.keys(COMMANDS)));
  expect(createProgram().commands.map((own) => own.name())).toEqual(ALL_COMMANDS.map(({ name }) => name));
});

test("a command's function gives plain rows, and the library the same rows as tables", async () => {
  const { rows } = await execute(COMMANDS.run, TINY, {});
  const result = await library.run(TINY);
  expect(Array.isArray(rows.summary)).toBe(true);
  expect(result.toJSON()).toEqual(rows);
  expect(result.summary.array("estimate")).toEqual(rows.summary.map(({ estimate }) => estimate));
});

test("options that are written as flags are read back as the same options", () => {
  const options = { columns: { agent: "model" }, agents: ["a", "b c"], domains: false, lift: true, draws: 0 };
  const calibrate = createProgram().commands.find((own) => own.name() === "calibrate");
  calibrate.parseOptions(flagWords(COMMANDS.calibrate.options, options));
  const { columns: column, agents: agent, ...same } = options;
  expect(calibrate.opts()).toEqual({ column, agent, ...same });
});

test("a dry run refuses the shards that the study would, and writes nothing", async () => {
  const path = scratch();
  const options = { shard: "1/2", out: path("out") };
  const search = { ...options, path: "correlation", from: 0, to: 0.9, value: 0.75 };
  await expect(library.dryRun("threshold", TINY, search)).rejects.toThrow("there is 1 cell");
  await expect(library.dryRun("export", TINY, options)).rejects.toThrow('"export" has no shards');
  expect(await library.dryRun("run", TINY, options)).toMatchObject({ tasks: 10 });
  expect(readdirSync(path())).toEqual([]);
});
