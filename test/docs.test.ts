import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as dissensus from "dissensus";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { argumentsOf, runSmall, unknownWords } from "./docs/command.ts";
import { jobsOf, linesOf, runs } from "./docs/examples.ts";
import { readersFiles } from "./docs/inputs.ts";
import {
  anchorsOf,
  blocksOf,
  inlineCommandsOf,
  isWalkThrough,
  PAGES,
  relativeLinksOf,
  scriptsNamedIn,
} from "./docs/markdown.ts";
import { ROOT, scratch } from "./support.ts";

/** A whole folder of repeated studies takes minutes, and cannot be made small. */
const runsSmall = (code) => runs(code) && !/^dissensus check \S+ --quick/.test(code);

const { scripts } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const SHELL = ["sh", "bash"];
const SCRIPT = ["js", "ts"];
/** Output, and tables that illustrate a format. */
const SHOWN = ["", "text", "csv", "json"];

async function runShell(code) {
  for (const line of linesOf(code).filter(runsSmall)) {
    expect(line, "a line that is no command of ours belongs in NOT_RUN").toMatch(/^dissensus /);
    for (const variables of jobsOf(code)) await naming(line, () => runSmall(argumentsOf(line, variables)));
  }
}

async function loadScenario(code, file) {
  writeFileSync(file, code);
  const { power, expect: verdicts } = parse(code);
  // Arms are resolved only by the study that uses them.
  await runSmall([power ? "power" : verdicts ? "check" : "replay", file]);
}

async function runScript(code, file) {
  writeFileSync(file, code.replaceAll(/"dissensus(\/extend)?"/g, JSON.stringify(join(ROOT, "test/docs/library.js"))));
  const { default: exported } = await import(file);
  if (typeof exported === "object") await runSmall(["replay", "jury", "--module", file]);
}

async function naming(example, work) {
  try {
    await work();
  } catch (error) {
    expect.soft(error.message, example).toBeUndefined();
  }
}

/** A reader's working folder, in which what the examples print goes nowhere. */
async function enterFolder() {
  const [path, before] = [scratch(await readersFiles()), process.cwd()];
  symlinkSync(join(ROOT, "node_modules"), path("node_modules"));
  process.chdir(path());
  vi.spyOn(process.stdout, "write").mockReturnValue(true);
  for (const method of ["log", "error", "table"]) vi.spyOn(console, method).mockReturnValue();
  onTestFinished(() => {
    vi.restoreAllMocks();
    process.chdir(before);
  });
  return path;
}

describe.each(PAGES)("%s", (page) => {
  const blocks = blocksOf(page);

  test("its links and anchors resolve", () => {
    const broken = relativeLinksOf(page).filter((link) => {
      const [file, anchor] = link.split("#");
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test("the commands, options, scripts and imports that it names exist", () => {
    const code = blocks.flatMap((block) => (SHOWN.includes(block.language) ? [] : linesOf(block.code))).join("\n");
    const commands = [...inlineCommandsOf(page), ...(code.match(/(?<=^|npx )dissensus .*/gm) ?? [])];
    const imported = [...code.matchAll(/import \{([^}]+)\} from "dissensus(?:\/extend)?"/g)].flatMap(([, names]) =>
      names.split(","),
    );
    expect([
      ...commands.flatMap(unknownWords),
      ...(code.match(/(?<=npm run )[\w:-]+/g) ?? []).filter((name) => !(name in scripts)),
      ...scriptsNamedIn(page).filter((file) => !existsSync(join(ROOT, file))),
      ...imported.map((name) => name.trim()).filter((name) => /^\w+$/.test(name) && !(name in dissensus)),
    ]).toEqual([]);
  });

  const examples = blocks.filter(({ language }) => !SHOWN.includes(language));
  // test/docs/guide.test.ts runs the walk-throughs, at their full size.
  if (examples.length === 0 || isWalkThrough(page)) return;

  test("its examples run, in order, in one folder", async () => {
    const path = await enterFolder();
    for (const [index, { language, code, file: name }] of examples.entries()) {
      const file = path(name ?? `example-${index}.${language}`);
      expect([...SHELL, ...SCRIPT, "yaml"]).toContain(language);
      if (SHELL.includes(language)) await runShell(code);
      else if (runs(code)) await naming(code, () => (language === "yaml" ? loadScenario : runScript)(code, file));
    }
  });
});

test("the index lists every page", () => {
  const listed = relativeLinksOf("docs/README.md").map((link) => join("docs", link));
  expect(PAGES.filter((page) => !page.endsWith("README.md") && !listed.includes(page))).toEqual([]);
});

test("a command or an option that does not exist is noticed", () => {
  expect(unknownWords("dissensus walk jury")).toEqual(["walk"]);
  expect(unknownWords("dissensus run jury --out here --fast")).toEqual(["--fast"]);
});
