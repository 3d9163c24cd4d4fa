import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { calibrate, halfLife, InputError, merge, power, report, run, shard, threshold } from "dissensus";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../../support.ts";
import { ATTACKED, hostileLog, into, JURY, pageOf, rewrite, SIZED } from "./folders.ts";

const SWEPT = { ...JURY, sweep: { correlation: [0, 0.5] } };
const WORDS = { labels: { accuracy: "accuracy", correlation: "correlation" } };

/** The report of a sweep along `correlation` whose accuracies are these, each ± 0.02. */
async function reportOf(estimates, others = {}) {
  const folder = scratch()("out");
  await run(SWEPT, into(folder));
  const rowOf = (row, estimate, k) => ({
    ...row,
    ...{ cell: { correlation: k }, estimate, lower: estimate && estimate - 0.02, upper: estimate && estimate + 0.02 },
  });
  rewrite(folder, ({ summary }) => ({
    summary: estimates.map((estimate, k) => rowOf(summary[0], estimate, k)),
    ...others,
  }));
  return report(folder, WORDS);
}

/** The same folder, as if another command had written these lists. */
async function findingOf(command, lists) {
  const folder = scratch()("out");
  await run(JURY, into(folder));
  const file = join(folder, "manifest.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), command }));
  rewrite(folder, () => lists);
  return (await report(folder)).finding;
}

/** Runs the page's command through a shell, in which `dissensus` does this. */
function inShell(written, action, cwd) {
  const command = pageOf(written).querySelector(".command").textContent;
  const env = { NODE: process.execPath, MAIN: join(ROOT, "dist/cli/main.js") };
  return execFileSync("/bin/sh", ["-c", `dissensus() { ${action}; }; ${command}`], { cwd, env, encoding: "utf8" });
}

test("a difference is stated only where the intervals lie apart", async () => {
  expect((await reportOf([0.7, 0.745])).finding).toBe(
    "The simulated accuracy rises with the correlation. Correlation: 0.700 (95% interval 0.680 to 0.720) at 0 and 0.745 (0.725 to 0.765) at 1.",
  );
  expect((await reportOf([0.7, 0.735])).finding).toMatch(/is not shown to change/);
});

test("the extremes of many cells must lie further apart than those of two", async () => {
  expect((await reportOf([0.7, 0.745, ...Array(100).fill(0.72)])).finding).toMatch(/is not shown to change/);
});

test("one wide interval at an extreme does not hide a difference between others", async () => {
  const folder = scratch()("out");
  await run({ ...JURY, sweep: { correlation: [0, 0.1, 0.2] } }, into(folder));
  const values = [
    [0.3, 0.01],
    [0.5, 0.01],
    [0.6, 0.4],
  ].map(([estimate, half]) => ({ estimate, lower: estimate - half, upper: estimate + half }));
  rewrite(folder, ({ summary }) => ({
    summary: summary.filter(({ metric }) => metric === "accuracy").map((row, k) => ({ ...row, ...values[k] })),
  }));
  expect((await report(folder)).finding).toMatch(/rises.* at 0\.0 and .* at 0\.1\./);
});

test("a paired contrast decides where the cells' own intervals overlap", async () => {
  const contrast = (lower) => [
    {
      cell: { correlation: 1 },
      against: { correlation: 0 },
      metric: "accuracy",
      stage: null,
      round: null,
      agent: null,
      estimate: 0.01,
      lower,
      upper: 0.02,
    },
  ];
  expect((await reportOf([0.7, 0.71], { contrasts: contrast(0.001) })).finding).toMatch(
    /higher where the correlation is 1 than where the correlation is 0/,
  );
  expect((await reportOf([0.7, 0.71], { contrasts: contrast(-0.001) })).finding).toMatch(
    /^No setting is shown to differ/,
  );
});

test("a null breaks the line and is counted, and the others are drawn to scale", async () => {
  const written = await reportOf([0.6, 0.7, null, 0.9]);
  const svg = pageOf(written).querySelector(".wide svg");
  const heights = [...svg.querySelectorAll('[aria-label="dot"] > *')].map((dot) =>
    Number(dot.getAttribute("cy") ?? /,([\d.]+)\)/.exec(dot.getAttribute("transform"))[1]),
  );
  expect(heights).toHaveLength(3);
  expect((heights[0] - heights[2]) / (heights[0] - heights[1])).toBeCloseTo(3, 6);
  expect(svg.querySelector('[aria-label="line"] path').getAttribute("d").match(/M/g)).toHaveLength(2);
  expect(svg.textContent).toContain("Not defined, and not drawn: 1 value of 4.");
  expect(written.finding).toContain("not defined in 1 setting");
});

test("series differ in dash as well as colour, and a huge grid stays small", async () => {
  const folder = scratch()("out");
  await run(SWEPT, into(folder));
  const cells = Array.from({ length: 3600 }, (_, k) => ({ a: k % 60, b: Math.floor(k / 60) }));
  rewrite(folder, ({ summary }) => ({ summary: cells.map((cell) => ({ ...summary[0], cell })) }));
  const written = await report(folder);
  const page = pageOf(written);
  const lines = [...page.querySelector(".wide svg").querySelectorAll('[aria-label="line"]')];
  expect(new Set(lines.map((line) => line.getAttribute("stroke-dasharray"))).size).toBe(3);
  expect(page.body.textContent).toContain("1600 of the 3600 cells are shown");
  expect(readFileSync(written.page).length).toBeLessThan(2e6);
});

test("a half-life is stated only where it was reached", async () => {
  const folder = scratch()("out");
  const sweep = { "adaptation.rate": [0.5, 0.001] };
  const [fast, slow] = (await halfLife({ ...ATTACKED, sweep }, into(folder))).toJSON().halfLife;
  expect([fast.status, slow.status]).toEqual(["reached", "not-reached"]);
  const { finding } = await report(folder);
  expect(Number(/half by round ([\d.]+)/.exec(finding)[1])).toBeCloseTo(fast.estimate, 1);
  expect(finding).toMatch(/rate = 0.5, and is not shown to fall to half in the rounds run at adaptation.rate = 0.001/);
});

test("power states the required size, or that there is none", async () => {
  const path = scratch();
  const [{ size, lower, upper }] = (await power(SIZED, into(path("a")))).toJSON().required;
  expect((await report(path("a"))).finding).toContain(
    `takes ${size} (95% interval ${lower} ${upper ? `to ${upper}` : "or more"})`,
  );
  await power(SIZED, { ...into(path("b")), set: { "power.sizes": [4, 8] } });
  expect((await report(path("b"))).finding).toMatch(/^Power 0.8 is not shown to be reached/);
});

test("a threshold that is not found is not stated", async () => {
  const folder = scratch()("out");
  await threshold({ ...JURY, threshold: { path: "correlation", from: 0, to: 0.9, value: 0.1 } }, into(folder));
  expect((await report(folder)).finding).toBe(
    "The simulated accuracy is not shown to cross 0.1 along correlation from 0 to 0.9.",
  );
});

test("verdicts that are open are not counted as passed or clear", async () => {
  const place = { scenario: "s", cell: {} };
  const gates = Object.entries({ ability: "pass", strategy: "inconclusive" }).map(([gate, verdict]) => ({
    ...place,
    gate,
    verdict,
  }));
  expect(
    await findingOf("certify", { certificates: [{ certified: false }], gates, premises: [], clauses: [] }),
  ).toContain("The simulated system is not certified: it is inconclusive on the strategy gate.");
  const diagnoses = [
    ["system", "inconclusive"],
    ["remedy", "detected"],
  ].map(([arm, verdict]) => ({ ...place, arm, verdict, detector: "d", failure: "f", studies: 1 }));
  expect(await findingOf("diagnose", { diagnoses, signs: [], remedies: [] })).toBe(
    "No failure is detected in the simulated system. Of 1 failure looked for, 1 is inconclusive.",
  );
});

test("the page's own scenario and command give the result again", async () => {
  const path = scratch();
  const result = await run({ ...SWEPT, name: `it's <b> & "x"` }, { ...into(path("out")), seed: "a b" });
  const written = await report(path("out"));
  const page = pageOf(written);
  writeFileSync(path("scenario.yaml"), page.querySelector(".scenario").textContent);
  expect(JSON.parse(inShell(written, '"$NODE" "$MAIN" "$@" --json', path()))).toEqual(result.toJSON());
  expect(page.body.textContent.match(/no evidence about real models/g)).toHaveLength(1);
});

test("a calibration is stored, and its command survives a shell", async () => {
  const path = scratch({ "mine.txt": "" });
  const log = await hostileLog(path());
  const options = { workers: 1, draws: 0, abstentions: ["don't $know"], correlation: "one" };
  await expect(calibrate(log, { ...options, results: path() })).rejects.toThrow("not a result folder");
  await expect(calibrate(log, { ...options, results: path("x"), out: path("x") })).rejects.toThrow("outside");
  await calibrate(log, { ...options, results: path("out"), out: path("fitted.yaml") });
  expect(existsSync(path("fitted.yaml"))).toBe(true);
  const words = inShell(await report(path("out")), 'printf "%s|" "$@"', path());
  expect(words).toBe(`calibrate|${log}|--abstention|don't $know|--draws|0|--correlation|one|`);
});

test("a reported folder still resumes and merges, and a shard is refused", async () => {
  const path = scratch();
  const shards = ["1", "2"].map(path);
  for (const [k, out] of shards.entries()) await shard("run", SWEPT, { ...into(out), shard: `${k + 1}/2` });
  await expect(report(shards[0])).rejects.toThrow("Merge the shards first");
  const merged = (await merge(shards, into(path("out")))).toJSON();
  const first = readFileSync((await report(path("out"))).page, "utf8");
  expect((await merge(shards, into(path("out")))).toJSON()).toEqual(merged);
  expect((await run(SWEPT, into(path("out")))).toJSON()).toEqual(merged);
  expect(readFileSync((await report(path("out"))).page, "utf8")).toBe(first);
});

test("it replaces and clears away only its own unedited files", async () => {
  const folder = scratch()("out");
  await run(SWEPT, into(folder));
  writeFileSync(join(folder, "report.html"), "mine");
  const before = readdirSync(folder);
  await expect(report(folder)).rejects.toThrow(InputError);
  expect([readdirSync(folder), readFileSync(join(folder, "report.html"), "utf8")]).toEqual([before, "mine"]);

  const other = scratch()("out");
  await run(SWEPT, into(other));
  const { figures } = await report(other, { metrics: ["accuracy", "brier", "consensus"] });
  appendFileSync(figures[2], "<!-- edited -->");
  await report(other);
  expect(
    readdirSync(other)
      .filter((name) => name.endsWith(".svg"))
      .sort(),
  ).toEqual([figures[0], figures[2]].map((file) => basename(file)));
  writeFileSync(figures[0], readFileSync(figures[0], "utf8").replace("accuracy", "Accuracy"));
  await expect(report(other)).rejects.toThrow("figure-1-sweep.svg was edited");
  await expect(report(other, { metrics: ["acuracy"] })).rejects.toThrow(/no metric "acuracy".*accuracy/);
});

test("a folder of the first format is reported", async () => {
  const path = scratch();
  const old = join(ROOT, "test/fixtures/folder-1");
  for (const name of readdirSync(old)) writeFileSync(path(name), readFileSync(join(old, name)));
  expect(pageOf(await report(path())).querySelectorAll("tbody tr").length).toBeGreaterThan(0);
});
