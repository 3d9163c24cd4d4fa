import { audit, calibrate } from "dissensus";
import { expect, test } from "vitest";
import { present as presentAudit } from "../../dist/commands/audit/present.js";
import { pick, scratch, shownBy } from "../support.ts";

const auditText = shownBy(presentAudit);

const fileOf = (items, rowsOf) => {
  const rows = Array.from({ length: items }, (_, k) => rowsOf(k).map((row) => `q${k},${row}`));
  return scratch({ "log.csv": ["item,agent,answer,truth,turn", ...rows.flat()].join("\n") })("log.csv");
};
const audited = async (file, options = {}) => (await audit(file, options)).toJSON();
const notesOf = ({ notes }) => notes.map(({ note }) => note).join("\n");

test.each([
  ["18.0", "18"],
  ["b", "B"],
  ['"1,000"', "1000"],
])("a log that writes %s for %s is read as one spelling unless told", async (answer, truth) => {
  const file = fileOf(8, (k) => [`a,${k % 2 ? "x" : answer},${truth},0`, `b,${k % 3 ? truth : "y"},${truth},0`]);
  expect(pick((await audited(file)).summary, "memberAccuracy", { agent: "a" }).estimate).toBe(0.5);
  expect((await calibrate(file, { draws: 0 })).notes.join()).toContain("4 answers were merged");
  const result = await audited(file, { labelsAsWritten: true });
  expect(pick(result.summary, "memberAccuracy", { agent: "a" }).estimate).toBe(0);
  expect(notesOf(result)).toMatch(/count as wrong \(4 in all\)/);
});

test("a stray spelling is wrong, with a note", async () => {
  const result = await audited(fileOf(10, (k) => [`a,${k ? "7" : "007"},7,0`]));
  expect(pick(result.summary, "accuracy").estimate).toBeCloseTo(0.9, 12);
  expect(notesOf(result)).toContain('"007" for "7"');
});

test("a judge who answers alone at the end decides", async () => {
  const { summary } = await audited(fileOf(6, () => ["a,A,A,0", "b,B,A,0", "c,B,A,0", "judge,A,A,1"]));
  expect(["accuracy", "firstVoteAccuracy"].map((name) => pick(summary, name).estimate)).toEqual([1, 0]);
});

test("agents who leave are no gain from discussion", async () => {
  const result = await audited(fileOf(6, () => ["a,A,A,0", "b,B,A,0", "c,B,A,0", "a,A,A,1"]));
  const values = ["accuracy", "discussionGain", "correctMinority"].map((name) => pick(result.summary, name).estimate);
  expect(values).toEqual([0, 0, 1]);
  expect(notesOf(result)).toContain("On 6 items some or all agents stop before turn 1");
});

test("agents who speak one after another have no pairs", async () => {
  const reasonsOf = async (rowsOf) =>
    Object.fromEntries((await audited(fileOf(6, rowsOf))).unavailable.map(({ metric, reason }) => [metric, reason]));
  expect(await reasonsOf(() => ["a,A,A,0", "b,B,A,1"])).toMatchObject({
    residualDiversity: "there is only one agent at the first turn",
  });
  const { errorCorrelation } = await reasonsOf((k) => [`a,A,A,${k % 2}`, `b,B,A,${1 - (k % 2)}`]);
  expect(errorCorrelation).toBe("no two agents were asked the same item at the first turn");
});

test("identical agents give no certainty", async () => {
  const { summary } = await audited(
    fileOf(12, (k) => ["x", "y", "z"].map((name) => `${name},${k % 3 ? "A" : "B"},A,0`)),
  );
  const { lower } = pick(summary, "errorCorrelation");
  expect(lower).toBeLessThan(0.9);
  expect(pick(summary, "effectiveAgents").upper).toBeCloseTo(3 / (1 + 2 * lower), 12);
  expect(pick(summary, "residualDiversity")).toMatchObject({
    lower: null,
    upper: null,
    reason: expect.stringContaining("cannot be estimated"),
  });
});

test("an agent who was always right is printed with its interval", async () => {
  const text = auditText(await audit(fileOf(5, (k) => ["ann,A,A,0", `bob,${k % 2 ? "A" : "B"},A,0`])));
  expect(text).toMatch(/^ann +1\.0000 +0\.\d+ to 1\.0000/m);
});

test("--ignore must name a column", async () => {
  const file = fileOf(2, () => ["a,A,A,0"]);
  await expect(audit(file, { ignore: ["nosuch"] })).rejects.toThrow('--ignore "nosuch": no such column');
  expect(pick((await audited(file, { ignore: ["Turn"] })).summary, "accuracy").estimate).toBe(1);
});

test.each(["-", "–", "?", "[invalid]"])("the answer %s may be a missing value", async (label) => {
  const file = fileOf(2, (k) => [`a,${k ? label : "A"},A,0`]);
  await expect(audit(file)).rejects.toThrow(/line 3: .* may be a missing value/);
  expect(pick((await audited(file, { abstentions: [label] })).summary, "abstention").estimate).toBe(0.5);
});

test("the text names a split's only part, and gives labels beside the names of metrics", async () => {
  const rows = ["item,agent,answer,truth,domain", "1,a,A,A,law", "1,b,B,A,law", "2,a,A,B,law", "2,b,B,B,law"];
  const text = auditText(await audit(scratch({ "log.csv": rows.join("\n") })("log.csv"), { by: "domain" }));
  expect(text).toContain("domain: law");
  expect(text).toMatch(/agent +members' accuracy/);
  expect(text).toContain("right-to-wrong rate (rightToWrong)");
});
