import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { auditBeliefs } from "../../dist/analysis/audit/beliefs.js";
import { auditClaims } from "../../dist/analysis/audit/claims.js";

const folder = mkdtempSync(join(tmpdir(), "claims-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
function saved(...lines) {
  const file = join(folder, `${files++}.csv`);
  writeFileSync(file, lines.flat(3).join("\n"));
  return [file];
}
const find = ({ summary }, metric, where = {}) =>
  summary.find((row) => Object.entries({ metric, agent: null, ...where }).every(([key, value]) => row[key] === value));
const times = (length, make) => Array.from({ length }, (_, k) => make(k));

describe("a claim log", () => {
  const HEAD = "task,claim,agent,origin,sound,stage,passed";

  test("gives shares of unique claims, and says how it read gaps and breaks", async () => {
    const audit = await auditClaims(
      saved(
        HEAD,
        ["1,a,x,o1,1,agenda,1", "1,a,x,o1,1,review,1"],
        ["1,revived,x,o2,1,agenda,0", "1,revived,x,o2,1,review,1"],
        ["2,lost,x,o1,1,agenda,1", "2,skipped,y,o2,1,review,1"],
        ["2,b,y,o3,0,agenda,1", "2,b,y,o3,0,review,0"],
        ["2,c,x,shared,0,agenda,0", "2,d,y,shared,0,agenda,0"],
      ),
    );
    expect(find(audit, "soundTransmission", { stage: "agenda" }).estimate).toBe(3 / 4);
    expect(find(audit, "soundPassRate", { stage: "review" }).estimate).toBe(2 / 3);
    expect(find(audit, "falseTransmission", { stage: "agenda" }).estimate).toBe(1);
    expect(find(audit, "selectivity", { stage: "review" }).estimate).toBe(1 / 2);
    expect(find(audit, "selectivity", { stage: "aggregation" })).toBeUndefined();
    expect(new Set(audit.summary.map(({ cell }) => cell)).size).toBe(1);
    expect(audit.notes.join()).toMatch(
      /first failure.*line 4.*lost on the way.*line 6.*having passed it.*line 7.*2 of 7/,
    );
    expect(audit.unavailable.map(({ metric }) => metric).join()).toMatch(/aggregation.*survival.*halfLife/);
  });

  test("has the error of a mean over tasks, however many claims a task repeats", async () => {
    const rows = times(50, (task) => times(4, (k) => `${task},${k},x,${k},1,review,${+(task < 20)}`));
    const row = find(await auditClaims(saved(HEAD, rows)), "soundTransmission");
    expect(row.se).toBeCloseTo(Math.sqrt((0.4 * 0.6) / 49), 12);
    expect(row.n).toBe(50);
  });

  test("reads the same as a spreadsheet saves it, under other headings", async () => {
    const clean = saved(HEAD, "1,a,x,o,1,review,1", "2,a,x,o,1,review,0", "2,b,x,p,0,review,0");
    const sheet = saved(
      "\ufeffPilot;;;;;;;\r\nTask;Claim;Model;Origin;Sound;Stage;Kept;feature.style\r",
      "1;a;x;o;TRUE;Review;yes;0,5\r\n;;;;;;;\r\n2; a;x;o;1,0;review;No;-1,25\r\n2;b;x;p;false;review;0;\r\n",
    );
    expect(await auditClaims(sheet, { columns: { agent: "model", passed: "kept" } })).toEqual(await auditClaims(clean));
  });

  test.each([
    ["1,a,x,o,1,review,0", /line 3.*second row for review.*line 2/],
    ["1,a,x,o,0,agenda,1", /line 3.*differs in "sound".*line 2/],
    ["1,a,y,o,1,agenda,1", /line 3.*differs in "agent"/],
    ["1,b,x,o,1,triage,1", /line 3.*not one of agenda/],
    ["1,b,x,o,1,review,maybe", /line 3.*not true, false/],
    ["1,b,x,,1,review,1", /line 3.*origin is empty/],
  ])("refuses %s", (row, message) =>
    expect(auditClaims(saved(HEAD, "1,a,x,o,1,review,1", row))).rejects.toThrow(message),
  );

  // Every true claim passes, and so many of 40 false ones: J = 1 − that share.
  test.each([
    [{ 1: 0, 2: 10, 4: 40 }, "reached", 1 + 2 / 3],
    [{ 0: 0, 1: 21 }, "uncertain", null],
    [{ 0: 0, 1: 5 }, "not-reached", null],
    [{ 0: 40, 1: 5 }, "undefined", null],
  ])("with false passes %j has a half-life that is %s", async (passes, status, estimate) => {
    const rows = Object.entries(passes).map(([round, count]) =>
      times(40, (task) => [`${round},${task},a,x,o,1,review,1`, `${round},${task},b,x,p,0,review,${+(task < count)}`]),
    );
    const [found] = (await auditClaims(saved(`round,${HEAD}`, rows))).halfLife;
    expect(found).toMatchObject({ status, stage: "review", estimate: estimate && expect.closeTo(estimate, 12) });
  });
});

describe("a belief log", () => {
  const HEAD = "task,agent,options,reliability,origins,statements,belief,prior";
  /** A reader at q = 0.8 whose belief is worth so many readings. */
  function row(task, origins, statements, worth, options = 2, prior = 1 / options) {
    const odds = (prior / (1 - prior)) * (4 * (options - 1)) ** worth;
    return [task, "r", options, 0.8, origins, statements, odds / (1 + odds), prior].join();
  }

  test("gives a graded weight net of the prior, and no commitment among uneven rivals", async () => {
    const audit = await auditBeliefs(
      saved(
        HEAD,
        times(9, (k) => row(k, 1, 3, 1.4, 4, 0.1 + k / 20)),
      ),
    );
    expect(find(audit, "copyWeight").estimate).toBeCloseTo(0.2, 9);
    expect(find(audit, "allOrNone").estimate).toBeCloseTo(0, 9);
    expect(find(audit, "originWeight").estimate).toBeNull();
    expect(audit.unavailable[0].metric).toBe("earlyCommitment");
  });

  test("tells an all-or-none reader, who commits early when it counts the copies", async () => {
    const log = saved(
      HEAD,
      times(10, (k) => row(k, 1, 3, k < 4 ? 3 : 1)),
    );
    const audit = await auditBeliefs(log);
    expect(find(audit, "copyWeight").estimate).toBeCloseTo(0.4, 9);
    expect(find(audit, "copyWeight").se).toBeCloseTo(Math.sqrt(0.24 / 9), 9);
    expect(find(audit, "allOrNone").estimate).toBeCloseTo(1, 9);
    expect(find(audit, "earlyCommitment").estimate).toBe(0.4);
    expect(find(await auditBeliefs(log, { cost: 2 }), "earlyCommitment").estimate).toBe(0);
  });

  test.each([
    ["rows without copies", 3, 4.5],
    ["a regression", 4, null],
  ])("parts overconfidence from copy weight by %s", async (_, statements, corroboration) => {
    const rows = times(6, (k) => [
      row(`a${k}`, 1, 3, 1.5 * 1.6),
      row(`b${k}`, 3, statements, 1.5 * (2.1 + 0.3 * statements)),
    ]);
    const audit = await auditBeliefs(saved(HEAD, rows));
    expect(find(audit, "originWeight").estimate).toBeCloseTo(1.5, 8);
    expect(find(audit, "copyWeight").estimate).toBeCloseTo(0.3, 8);
    expect(find(audit, "allOrNone").estimate).toBeCloseTo(0, 8);
    expect(find(audit, "corroboration").estimate).toEqual(corroboration && expect.closeTo(corroboration, 8));
  });

  test.each([
    ["1,r,2,0.8,1,3,0.9,0.5", /line 3.*already has a row.*line 2/],
    ["2,r,2,0.8,1,3,1,0.5", /line 3.*certainty/],
    ["2,r,2,0.8,1,3,90,0.5", /line 3.*not a probability/],
    ["2,r,2,0.5,1,3,0.9,0.5", /line 3.*not above chance/],
    ["2,r,2,0.8,3,1,0.9,0.5", /line 3.*cannot come from 3 origins/],
    ["2,r,2,0.8,1,3,0.9,", /line 3.*only some/],
  ])("refuses %s", (bad, message) => expect(auditBeliefs(saved(HEAD, row(1, 1, 3, 1), bad))).rejects.toThrow(message));
});
