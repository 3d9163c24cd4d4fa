import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../dist/cli/program.js";
import { init } from "../../dist/commands/init/init.js";
import { list } from "../../dist/commands/list/list.js";
import { command, ROOT, scratch } from "../support.ts";

test("init copies a scenario whole under a line of its own, and never overwrites", async () => {
  const file = scratch()("my ladder.yaml");
  expect(command("init", "maturity-ladder", file).stdout).toContain(`dissensus run '${file}'`);
  const [first, ...rest] = readFileSync(file, "utf8").split("\n");
  expect(first).toBe("# From the shipped scenario maturity-ladder.");
  const shipped = readFileSync(join(ROOT, "scenarios/maturity-ladder.yaml"), "utf8");
  expect(rest.join("\n")).toBe(shipped.replace(/^# yaml-language-server.*\n/, ""));
  await expect(init("jury", file)).rejects.toThrow(/already exists/);
  await expect(init("jury-sise", file)).rejects.toThrow(/nearest known is "jury-size"/);
  await expect(init("jury", `${file}.json`)).rejects.toThrow(/must end in .yaml/);
});

test("list describes every built-in extension, and takes in a user's", async () => {
  const modules = [
    scratch({
      "own.mjs": `export default { kind: "protocol", name: "own", description: "Mine", compile() {},
        params: (z) => ({ quorum: z.number().default(2).describe("Votes needed") }) };`,
    })("own.mjs"),
  ];
  const extensions = await list("extensions", { modules });
  expect(extensions.filter(({ description }) => !description)).toEqual([]);
  expect(extensions.filter(({ builtIn }) => !builtIn)).toEqual([
    { kind: "protocol", name: "own", builtIn: false, description: "Mine" },
  ]);
  expect(await list("measures")).toEqual(extensions.filter(({ kind }) => kind === "measure"));
  expect(await list("keys", { modules })).toContainEqual(
    expect.objectContaining({ path: "decision.quorum", description: "Votes needed" }),
  );
  expect(await list()).toContainEqual(expect.objectContaining({ name: "vote-or-single", command: "power" }));
  await expect(list("key")).rejects.toThrow(/nearest known is "keys"/);
});

test("every command's help has an example whose options exist", () => {
  const { commands } = createProgram();
  expect(commands.length).toBeGreaterThan(18);
  for (const own of commands) {
    let help = "";
    own.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const examples = help.match(new RegExp(`(?<=^  |&& )dissensus ${own.name()}\\b[^&\n]*`, "gm"));
    expect(examples, own.name()).not.toBeNull();
    const options = own.options.map(({ long }) => long);
    expect(options).toEqual(expect.arrayContaining(examples.join(" ").match(/(?<= )--[\w-]+/g) ?? []));
  }
});

test("--junit refuses a foreign file, XML too, before anything is run", () => {
  const path = scratch({ "pom.xml": '<?xml version="1.0"?>\n<project/>' });
  const { status, stdout, stderr } = command("check", "death", "--junit", path("pom.xml"), "--out", path("out"));
  expect([status, stdout, readdirSync(path())]).toEqual([2, "", ["pom.xml"]]);
  expect(stderr).toMatch(/is not JUnit XML/);
});

test("--junit refuses a map before anything is run", () => {
  const path = scratch({ "kept.txt": "" });
  const options = ["--map", "--set", "map.points=2", "--junit", path("j.xml"), "--out", path("out")];
  const { status, stdout, stderr } = command("check", "predictions/05-majority", ...options);
  expect([status, stdout, readdirSync(path())]).toEqual([2, "", ["kept.txt"]]);
  expect(stderr).toMatch(/a map expects no verdict/);
});
