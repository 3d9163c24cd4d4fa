import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support.ts";

const GROUND = ["records", "stats", "kernel"];
/** From the top down. A part may import those after it. */
const ORDER = [
  ...[
    "index.ts",
    "extend.ts",
    "api.ts",
    "worker.ts",
    "cli",
    "explorer",
    "commands",
    "report",
    "selection",
    "calibration",
    "forecast",
    "session",
  ],
  ...["catalog", "experiment", "runner", "analysis", "mechanisms", "engine", "scenario", ...GROUND],
];
const INPUT_OUTPUT = /^node:(fs|net|http|child_process|readline)/;

const source = join(ROOT, "src");
const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
const imports = files.flatMap((file) =>
  [...readFileSync(join(source, file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, target]) => ({
    file,
    from: file.split(sep)[0],
    target,
    to: target.startsWith(".")
      ? relative(source, join(source, dirname(file), target))
          .split(sep)[0]
          .replace(/\.js$/, ".ts")
      : undefined,
  })),
);
const inside = imports.filter(({ from, to }) => to !== undefined && to !== from);

test("every part has a place in the order", () => {
  expect(inside.length).toBeGreaterThan(100);
  expect(imports.filter(({ from }) => !ORDER.includes(from))).toEqual([]);
});

test("imports go downward", () => {
  expect(inside.filter((link) => ORDER.indexOf(link.to) < ORDER.indexOf(link.from))).toEqual([]);
});

test("the analysis side never sees the engine or the scenario", () => {
  expect(inside.filter(({ from, to }) => from === "analysis" && !GROUND.includes(to))).toEqual([]);
});

test("the runner knows no domain type", () => {
  expect(inside.filter(({ from, to }) => from === "runner" && to !== "kernel")).toEqual([]);
});

test("only the command, the runner, the logs and the loader do input and output", () => {
  const allowed = ({ file, from }) =>
    ["cli", "runner"].includes(from) ||
    file.startsWith(join("analysis", "logs")) ||
    file === join("scenario", "load.ts");
  expect(imports.filter((link) => INPUT_OUTPUT.test(link.target) && !allowed(link))).toEqual([]);
});

test("the engine and the mechanisms have no import cycle, even of types", () => {
  const simulation = imports.filter(({ from, to }) => ["engine", "mechanisms"].includes(from) && to === from);
  const links = simulation.map(({ file, target }) => [file, join(dirname(file), target.replace(/\.js$/, ".ts"))]);
  expect(links.length).toBeGreaterThan(200);
  // Imports of files that import nothing are taken away, again and again. Only cycles can keep any in place.
  let left = links;
  for (let before = Number.POSITIVE_INFINITY; left.length < before; ) {
    before = left.length;
    const importers = new Set(left.map(([file]) => file));
    left = left.filter(([, target]) => importers.has(target));
  }
  expect(left).toEqual([]);
});
