import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, scratch } from "../support.ts";
import { commandsWith } from "./command.ts";
import { jobsOf, linesOf, runs } from "./examples.ts";
import { blocksOf, isWalkThrough, PAGES, proseOf } from "./markdown.ts";

const { engines, version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** The built command under the names that a reader types. One thread gives the same results, and leaves the rest to other tests. */
const INSTALLED = `
  dissensus() {
    case $1 in ${commandsWith("--workers").join("|")}) set -- "$@" --workers 1;; esac
    node node_modules/dissensus/dist/cli/main.js "$@"
  }
  npx() { "$@"; }`;

function outputOf(line, cwd, variables) {
  const env = { ...process.env, ...variables };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", `${INSTALLED}\n${line}`], { cwd, env, encoding: "utf8" });
  expect(status, `${line}\n${stderr}`).toBe(0);
  return stdout;
}

const spaced = (text) => ` ${text.trim().split(/\s+/).join(" ")} `;

/** The shown lines that the output lacks. They must come in order and as whole words; "…" stands for what was cut. */
function missingLines(shown, output) {
  const printed = spaced(output);
  const pieces = shown.split(/[\n…]/).filter((piece) => piece.trim());
  let from = 0;
  return pieces.filter((piece) => {
    const at = printed.indexOf(spaced(piece), from);
    if (at >= 0) from = at + spaced(piece).length - 1;
    return at < 0;
  });
}

/** Digits within a name, such as `figure-1`, are no number. */
const numbersIn = (text) =>
  (text.match(/(?<![\w.]|\w-)\d+(,\d{3})*(\.\d+)?/g) ?? []).map((number) => number.replaceAll(",", ""));

/** The decimals and sizes in the prose that the source lacks. Single digits, such as those of steps, are passed over. */
function unfoundedNumbers(prose, source) {
  const known = numbersIn(source);
  return numbersIn(prose.replaceAll("95%", "")).filter((number) => number.length > 1 && !known.includes(number));
}

describe.each(PAGES.filter(isWalkThrough))("%s", (page) => {
  const blocks = blocksOf(page);

  test("its commands print what it shows, and write the files that it names", () => {
    const path = scratch();
    mkdirSync(path("node_modules"));
    symlinkSync(ROOT, path("node_modules/dissensus"));
    let output = "";
    for (const { language, code, file } of blocks) {
      if (file) writeFileSync(path(file), code);
      else if (language === "text") expect.soft(missingLines(code, output), output).toEqual([]);
      else if (language === "sh") {
        for (const variables of jobsOf(code)) {
          for (const line of linesOf(code).filter(runs)) output = outputOf(line, path(), variables);
        }
      } else expect(language === "csv" || !runs(code), `nothing runs this block:\n${code}`).toBe(true);
    }
    const named = proseOf(page).match(/(?<=`)[\w-]+\/[\w/-]+\.\w+(?=`)/g) ?? [];
    expect(named.filter((file) => !existsSync(path(file)))).toEqual([]);
  });

  test("the numbers in its prose are those of its code and output", () => {
    const source = [engines.node, ...blocks.map(({ code }) => code)].join("\n");
    expect(unfoundedNumbers(proseOf(page), source)).toEqual([]);
  });
});

test("the guide installs the file that npm pack writes", () => {
  const code = PAGES.filter(isWalkThrough).flatMap((page) => blocksOf(page).map((block) => block.code));
  expect(new Set(code.join("\n").match(/[\w.-]+\.tgz/g))).toEqual(new Set([`dissensus-${version}.tgz`]));
});

test("a changed, shortened or misplaced figure is noticed", () => {
  const output = "agents  accuracy  cost\n3  0.7132  3\n9  0.9196  9\n";
  expect(missingLines("agents accuracy …\n…\n9 0.9196 …", output)).toEqual([]);
  expect(missingLines("3 0.7133\n9 0.91", output)).toEqual(["3 0.7133", "9 0.91"]);
  expect(missingLines("9 0.9196\n3 0.7132", output)).toEqual(["3 0.7132"]);
  expect(unfoundedNumbers("It is 0.71 on 1,000 tasks, or 0.7132 on 100.", "count: 1000\n0.7132")).toEqual([
    "0.71",
    "100",
  ]);
});
