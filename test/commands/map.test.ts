import { readFileSync } from "node:fs";
import { check, merge, report } from "dissensus";
import { expect, test } from "vitest";
import { decidingSplits } from "../../dist/analysis/theory/deciding.js";
import { planCheck } from "../../dist/commands/check/check.js";
import { present } from "../../dist/commands/check/present.js";
import { uniformStream } from "../../dist/kernel/stream.js";
import { Labels } from "../../dist/report/labels.js";
import { stoppingAt } from "../runner/support.ts";
import { command, renderText, scratch } from "../support.ts";

const MAP = { workers: 1, map: true };
const mapped = async (scenario, options = {}) => (await check(scenario, { ...MAP, ...options })).toJSON();
const ACCURACY = "agents.0.accuracy";
const above = (bound, more = {}) => ({ name: `above ${bound}`, metric: "accuracy", above: bound, ...more });
const able = (map, claim = {}) => ({
  name: "able",
  replicates: 20,
  tasks: { count: 200 },
  predictions: { able: { statement: "It is able.", effects: [above(0.65)], ...claim } },
  map,
});
const over = { [ACCURACY]: { from: 0.55, to: 0.95 }, "tasks.difficultySd": { from: 0, to: 1 } };
const SMALL = { ...able({ points: 12, over }), replicates: 5 };

test("a claim that is true on three quarters of a range is mapped so, and is cut where it turns", async () => {
  const result = await mapped(able({ points: 80, over }));
  const { maps, worlds, splits } = result;
  // Over 4,000 tasks the error is 0.0076, so a verdict needs 1.729 errors: 0.033 of the range, on either side.
  expect(Math.abs(maps[0].supported - (0.75 - 0.033))).toBeLessThan(0.05);
  expect(Math.abs(maps[0].contradicted - (0.25 - 0.033))).toBeLessThan(0.05);
  expect(maps[0].supported + maps[0].contradicted + maps[0].inconclusive).toBeCloseTo(1, 12);
  expect(maps[0].supportedLower).toBeLessThan(0.717);
  expect(maps[0].supportedUpper).toBeGreaterThan(0.717);
  // Accuracy is solved to stay the same at any spread of difficulty.
  expect(maps[0].deciding).toEqual([ACCURACY]);
  expect(Math.abs(splits[0].cut - 0.65)).toBeLessThan(0.025);
  expect(splits.map(({ where }) => where)).toEqual([`${splits[0].cut} or more`, `below ${splits[0].cut}`]);
  const misses = worlds.map(({ values, effects }) => effects["above 0.65"] - values[ACCURACY]);
  expect(Math.max(...misses.map(Math.abs))).toBeLessThan(4 * 0.008);
  // Worlds that shared their luck would miss to one side.
  expect(Math.abs(misses.reduce((sum, miss) => sum + miss) / 80)).toBeLessThan((4 * 0.008) / Math.sqrt(80));
  expect(renderText(present(result, new Labels()))).toMatch(
    /Where the [^.]*accuracy[^.]* is 0\.6\d* or more \(\d+ worlds\)/,
  );
});

test("kinds are drawn equally often, and a world's seed and values give its study again", async () => {
  // A vote of five at 0.6 is right with chance .683.
  const kinds = { team: { alone: {}, five: { "agents.0.count": 5 } } };
  const scenario = { ...able({ points: 16, kinds }, { effects: [above(0.64)] }), agents: [{ accuracy: 0.6 }] };
  const { maps, worlds, splits } = await mapped(scenario);
  expect(maps[0]).toMatchObject({ supported: 0.5, contradicted: 0.5, deciding: ["team"] });
  expect(splits.map(({ where, supported }) => [where, supported])).toEqual([
    ["five", 1],
    ["alone", 0],
  ]);
  const { seed, values, effects } = worlds[3];
  const again = await check(scenario, { workers: 1, seed, set: kinds.team[values.team] });
  expect(again.toJSON().clauses[0].estimate).toBe(effects["above 0.64"]);
});

test.each([
  ["one effect of two fails", { effects: [above(0.5), above(0.9)] }, "contradicted"],
  ["any one is enough", { join: "any", effects: [above(0.5), above(0.9)] }, "supported"],
  ["none holds", { join: "any", effects: [above(0.8), above(0.9)] }, "contradicted"],
  ["it may happen, and does", { worlds: "some", effects: [above(0.5)] }, "supported"],
  ["it may happen, and does not here", { worlds: "some", effects: [above(0.9)] }, "inconclusive"],
  ["its premise holds", { effects: [above(0.5, { premise: true }), above(0.9)] }, "contradicted"],
  ["its premise fails", { effects: [above(0.8, { premise: true }), above(0.9)] }, "inconclusive"],
])("at an accuracy of 0.7, where %s", async (_, claim, verdict) => {
  expect((await mapped(able(undefined, claim), { map: false })).verdicts[0].verdict).toBe(verdict);
});

test("a claim about some world is absent where one about every world is contradicted", async () => {
  const [every] = (await mapped(SMALL)).maps;
  const [some] = (await mapped(SMALL, { set: { "predictions.able.worlds": "some" } })).maps;
  expect(every.contradicted).toBeGreaterThan(0);
  expect(some).toMatchObject({ supported: every.supported, contradicted: 0, absent: every.contradicted });
});

test("a death condition triggers where the evidence says nothing, and survives where it tells", async () => {
  const source = readFileSync("scenarios/death/02-increment-survived.yaml", "utf8");
  const path = scratch({ "w.yaml": source });
  const kinds = { origins: { distinct: {}, "saying nothing": { "evidence.reliability": 0.25, "tasks.options": 4 } } };
  const { maps, worlds } = await mapped(path("w.yaml"), { set: { map: { points: 4, kinds } }, limit: 4 });
  expect(maps[0]).toMatchObject({ claim: "death condition", supported: 0.5, contradicted: 0.5 });
  for (const { values, verdict } of worlds)
    expect(verdict).toBe(values.origins === "distinct" ? "survived" : "triggered");
});

test("workers, a resumed folder and shards give one map, which the report draws", async () => {
  const path = scratch({ "w.json": JSON.stringify(SMALL) });
  const [file, out] = [path("w.json"), path("out")];
  const plain = await mapped(file);
  expect(await mapped(file, { workers: 2 })).toEqual(plain);
  await expect(mapped(file, { out, ...stoppingAt(3) })).rejects.toThrow();
  expect(await mapped(file, { out })).toEqual(plain);
  await expect(mapped(file, { out, map: false })).rejects.toThrow(/another run/);
  for (const k of [1, 2])
    command("check", file, "--map", "--workers", "1", "--shard", `${k}/2`, "--out", path(`s${k}`));
  expect((await merge([path("s1"), path("s2")], { out: path("all"), workers: 1 })).toJSON().maps).toEqual(plain.maps);
  expect(command("check", file, "--map", "--dry-run").stdout).toMatch(/12 cases, 12,000 tasks/);
  const { page, figures } = await report(out);
  expect(readFileSync(page, "utf8")).toContain("dissensus check scenario.yaml --map");
  const svg = readFileSync(figures[0], "utf8");
  expect(svg).toMatch(/text-anchor="middle">[^<.]*accuracy[^<.]*</);
  // The key has a mark for each verdict.
  expect(svg.match(/<circle|<path d="M[^"]*Z"/g).length).toBe(12 + 3);
});

const span = { from: 0.1, to: 0.9 };
test.each([
  [able(undefined), {}, /map: able declares no ranges/],
  [able({}), {}, /declares no ranges/],
  [able({ over: { [ACCURACY]: { from: 0.9, to: 0.6 } } }), {}, /map\.over.*must be above from/],
  [able({ over: { [ACCURACY]: { from: 0.6, to: 1.001 } } }), {}, /agents\.0\.accuracy/],
  [able({ over: { "agents.0.count": { from: 1, to: 5 } } }), {}, /agents\.0\.count.*whole/],
  [able({ over: { corelation: span } }), {}, /corelation.*correlation/],
  [able({ over: { "evidence.overlap": span } }), {}, /evidence\.overlap: can have no effect/],
  [able({ kinds: { k: { a: {}, b: { "evidence.overlap": 1 } } } }), {}, /evidence\.overlap: can have no effect/],
  [able({ kinds: { k: { a: {}, b: {} } } }), {}, /map\.kinds\.k: needs two or more levels/],
  [able({ over: { "arms.other.correlation": span } }), {}, /other is no arm/],
  [able({ over: { alpha: [0.01, 0.1] } }), {}, /no part of the world/],
  [SMALL, { set: { [ACCURACY]: 0.8 } }, /would replace the given agents\.0\.accuracy/],
  [SMALL, { studies: 3 }, /studies and map do not go together/],
  [able({ over }, { join: "any", effects: [above(0.1, { below: 0.9 })] }), {}, /has one bound/],
  [able({ over }, { effects: [above(0.1, { premise: true })] }), {}, /all premises/],
  [{ ...able({ over }, { worlds: "some" }), expect: { able: "contradicted" } }, {}, /cannot be contradicted/],
])("bad input %# is refused", async (scenario, options, message) => {
  await expect(mapped(scenario, options)).rejects.toThrow(message);
});

test("a range can be dropped, and the map's own seed moves the sample", async () => {
  const valuesUnder = async (set) => (await mapped(SMALL, { set })).worlds.map(({ values }) => values);
  expect(Object.keys((await valuesUnder({ [`map.over.${ACCURACY}`]: null }))[0])).toEqual(["tasks.difficultySd"]);
  expect(await valuesUnder({ "map.seed": 2 })).not.toEqual(await valuesUnder({}));
  expect(await valuesUnder({ seed: 2 })).toEqual(await valuesUnder({}));
});

test("whole numbers on a log scale are drawn with weight log(1 + 1/k)", async () => {
  const counts = { "agents.0.count": { from: 1, to: 3, scale: "log", whole: true } };
  const { worlds } = await mapped({ ...SMALL, tasks: { count: 5 }, map: { points: 12, over: counts } });
  expect(worlds.filter(({ values }) => values["agents.0.count"] === 1).length).toBe(6);
});

test("among verdicts that depend on nothing, a parameter is named one time in twenty", () => {
  const uniform = uniformStream(1, "test");
  const draw = (value) => Array.from({ length: 24 }, () => value(uniform()));
  const named = Array.from({ length: 200 }, () => {
    const parameters = [
      { name: "a", values: draw((u) => u) },
      { name: "b", values: draw((u) => u) },
      { name: "c", values: draw((u) => "xyz"[Math.floor(3 * u)]) },
    ];
    const scores = draw((u) => Math.floor(3 * u) - 1);
    return decidingSplits(parameters, scores, uniform).length > 0;
  });
  expect(named.filter(Boolean).length / 200).toBeLessThan(0.05 + 3 * Math.sqrt((0.05 * 0.95) / 200));
});

test("two parameters that decide together are both found, and a third is not", () => {
  const uniform = uniformStream(1, "test");
  const [a, b, c] = [0, 1, 2].map(() => Array.from({ length: 100 }, uniform));
  const scores = a.map((own, k) => (own > 0.5 && b[k] > 0.3 ? 1 : -1));
  const parameters = Object.entries({ c, b, a }).map(([name, values]) => ({ name, values }));
  expect(decidingSplits(parameters, scores, uniform).map(({ parameter }) => parameter.name)).toEqual(["a", "b"]);
});

test("every shipped prediction has valid ranges, and a map in results", async () => {
  const options = { map: true, workers: 1, set: { "map.points": 2 } };
  const { setup, others } = await planCheck(["predictions", "maturity-claims"], options);
  const scenarios = [setup, ...others].map(({ design }) => design.resolved);
  expect(scenarios.length).toBe(16 + 4 + 1);
  for (const { predictions, adaptation, map } of scenarios) {
    if (adaptation.strategy !== "none") expect(map.over["adaptation.strategy"]).toEqual(["mimic", "climb"]);
    for (const name of Object.keys(predictions))
      expect(readFileSync("results/maps.md", "utf8")).toContain(`(maps/${name}.svg)`);
  }
});
