import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { audit, InputError, list, run } from "dissensus";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { AUDIT_METRICS } from "../../../dist/analysis/audit/metrics.js";
import { checked } from "../../../dist/catalog/checked.js";
import { BUILT_IN_ONLY } from "../../../dist/catalog/load.js";
import { vocabularyOf } from "../../../dist/catalog/vocabulary.js";
import { Labels } from "../../../dist/report/labels.js";
import { shippedScenarios } from "../../../dist/scenario/load.js";
import { blankCell } from "../../../dist/session/cells.js";
import { setUp } from "../../../dist/session/setup.js";
import { summarise } from "../../../dist/session/summary.js";
import { ROOT } from "../../support.ts";

const folder = mkdtempSync(join(tmpdir(), "dissensus-terms-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

describe("the built-in metrics", () => {
  const declared = { ...vocabularyOf().metrics, ...AUDIT_METRICS };
  const given = new Set<string>();
  const note = (rows) => {
    for (const { group, metric } of rows) given.add(`${group}.${metric}`);
  };

  beforeAll(async () => {
    const seen = new Set<string>();
    // Some of the classics need modules of their own.
    for (const name of shippedScenarios().filter((name) => !name.startsWith("classics/"))) {
      const { design, plans } = await setUp(name, {});
      const { scenario } = design.cell(design.cellCount - 1);
      // Scenarios with the same mechanisms give the same metrics, so one of each kind is enough.
      const { mechanisms, twins, turns, rounds } = plans.plan(scenario).layout;
      const kind = JSON.stringify([Object.keys(mechanisms), twins > 0, turns > 2, rounds > 1]);
      if (seen.has(kind)) continue;
      seen.add(kind);
      for (const { name: group } of BUILT_IN_ONLY.all("measure")) {
        try {
          note(summarise(blankCell({ ...scenario, measures: [group] }, plans), { round: 0 }));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
    }
    // A curve has points only where claims were scored, and no shipped scenario names a channel.
    const gated = {
      ...{ replicates: 2, tasks: { count: 20 }, agents: [{ count: 3 }], evidence: { readings: 1 } },
      gates: { review: { weights: { prestige: 1 }, noise: 0.5, threshold: 0.1 } },
      channels: { journal: 1 },
      measures: ["curves", "fidelity"],
    };
    note((await run(gated, { workers: 1 })).summary.objects());
    const logs = ["clustered", "debate", "sparse"].map((name) =>
      join(ROOT, `test/commands/audit-fixtures/${name}.csv`),
    );
    for (const log of logs) note((await audit(log)).summary.objects());
  }, 60_000);

  test("each has a term", () => {
    expect([...given].filter((id) => !declared[id])).toEqual([]);
  });

  test("no term is left over", () => {
    // The half-life has a table of its own.
    expect(Object.keys(declared).filter((id) => !given.has(id))).toEqual(["transmission.halfLife"]);
  });

  test("labels are plain words that differ within a group, and meanings are one line", async () => {
    const metrics = await list("metrics");
    expect(metrics.map(({ group, name }) => `${group}.${name}`).sort()).toEqual(Object.keys(declared).sort());
    expect(new Set(metrics.map(({ group, title }) => `${group} ${title}`)).size).toBe(metrics.length);
    expect(metrics.filter(({ title }) => /[a-z][A-Z]/.test(title) || title.length > 42)).toEqual([]);
    expect(metrics.filter(({ description }) => !/^.{20,}$/.test(description))).toEqual([]);
  });
});

describe("a module's metrics", () => {
  const term = { title: "share of odd tasks", description: "The share of tasks whose truth is an odd option" };

  test("are listed, and kept in the result folder", async () => {
    const source = `export default {
      kind: "measure", name: "odd", metrics: { oddShare: ${JSON.stringify(term)} },
      compile: () => ({
        size: 2,
        add({ truth }, sums) { sums[0]++; sums[1] += truth % 2; },
        quantities: () => [{ metric: "oddShare", range: [0, 1], value: ([all, odd]) => odd / all }],
      }),
    };`;
    const [modules, out] = [[file("odd.mjs", source)], join(folder, "out")];
    const listed = (await list("metrics", { modules })).filter(({ builtIn }) => !builtIn);
    expect(listed).toEqual([{ name: "oddShare", group: "odd", ...term, builtIn: false, auditOnly: false }]);
    const scenario = { replicates: 2, tasks: { count: 5 }, agents: [{ count: 3 }], measures: ["odd"] };
    await run(scenario, { modules, out, workers: 1 });
    const { vocabulary } = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
    expect(vocabulary.metrics).toEqual({ "odd.oddShare": term });
    expect(new Labels({ vocabularies: [vocabularyOf(), vocabulary] }).metric("oddShare", "odd")).toBe(term.title);
  });

  test.each([
    [["oddShare"], "metrics must be an object that gives each metric's { title, description }"],
    [{ oddShare: "odd" }, "metrics.oddShare must be { title, description }"],
    [{ oddShare: { ...term, title: " " } }, "metrics.oddShare.title must be some text"],
    [{ oddShare: { title: "odd" } }, "metrics.oddShare.description must be some text"],
  ])("are refused as %j", (metrics, message) => {
    expect(() => checked({ kind: "measure", name: "odd", metrics, compile: () => ({}) })).toThrow(message);
  });
});
