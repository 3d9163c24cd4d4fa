import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "dissensus";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { expectNear, ROOT, scratch } from "./support.ts";

const EXAMPLES = join(ROOT, "scripts/examples");

/** Each `reader` prints the columns of a scenario's summary as JSON, as the example's function reads them. */
const LANGUAGES = [
  {
    needs: "Python with pandas",
    // The first Python on the PATH may not be the one that the system's packages are for.
    programs: ["python3", "/usr/bin/python3"],
    probe: ["-c", "import pandas"],
    example: "sweep.py",
    reader: (file) => [
      "-Bc",
      `import json, sweep; print(sweep.dissensus(json.load(open("${file}"))).to_json(orient="records", double_precision=15))`,
    ],
    raised: /RuntimeError: error: standard input, line 1: protocl: unknown key/,
  },
  {
    needs: "R with jsonlite",
    programs: ["Rscript"],
    probe: ["-e", "library(jsonlite)"],
    example: "sweep.R",
    reader: (file) => [
      "-e",
      `source("sweep.R"); cat(jsonlite::toJSON(dissensus(jsonlite::read_json("${file}")), na = "null", digits = NA))`,
    ],
    raised: /Error: error: standard input, line 1: protocl: unknown key/,
  },
];

const AWKWARD = {
  replicates: 4,
  tasks: { count: 20 },
  agents: [{ name: "NA", conformity: 1 }, { name: "None" }, { name: 'a, "b"' }],
  discussion: { turns: 1 },
  measures: ["accuracy", "calibration"],
  sweep: { "discussion.blind": [true, false] },
};

describe.each(LANGUAGES)("$needs", ({ needs, programs, probe, example, reader, raised }) => {
  const program = programs.find((name) => spawnSync(name, probe).status === 0);
  const skipped = !program && !process.env.DISSENSUS_REQUIRE_PYTHON_R;
  if (skipped) console.warn(`SKIPPED: ${example} needs ${needs}`);

  function interpret(...args) {
    expect(program, needs).toBeDefined();
    const path = scratch({ dissensus: `#!/bin/sh\nexec "${process.execPath}" "${ROOT}/dist/cli/main.js" "$@"\n` });
    chmodSync(path("dissensus"), 0o755);
    const env = { ...process.env, PATH: `${path()}${delimiter}${process.env.PATH}` };
    return spawnSync(program, args, { cwd: EXAMPLES, env, encoding: "utf8" });
  }
  const read = (scenario) => interpret(...reader(scratch({ "a.json": JSON.stringify(scenario) })("a.json")));

  test.skipIf(skipped)("the sweep runs from Condorcet's jury to one agent", () => {
    const { stdout, stderr } = interpret(example);
    const { data } = Papa.parse(stdout.trim(), { header: true, dynamicTyping: true });
    const at = (jurors, correlation) => data.find((row) => row.jurors === jurors && row.correlation === correlation);
    expect(data, stderr).toHaveLength(6);
    expectNear(at(3, 0), 0.784);
    expectNear(at(9, 0), 0.901191);
    expectNear(at(9, 1), 0.7);
  });

  test.skipIf(skipped)("a default reader gets missing values, booleans and awkward names right", async () => {
    const { stdout, stderr, status } = read(AWKWARD);
    expect(status, stderr).toBe(0);
    const rows = JSON.parse(stdout);
    const { summary } = (await run(AWKWARD, { workers: 1 })).toJSON();
    expect(rows).toMatchObject(
      summary.map(({ cell, metric, agent, estimate }) => ({
        ...cell,
        metric,
        stage: null,
        agent: { NA: "'NA", None: "'None" }[agent] ?? agent,
        estimate: estimate === null ? null : expect.closeTo(estimate, 10),
      })),
    );
    const scopes = rows.filter((row) => row.metric === "brier" && row["discussion.blind"]).map(({ scope }) => scope);
    expect(scopes.sort()).toEqual(["agent", "agent", "agent", "group"]);
  });

  test.skipIf(skipped)("a fault is raised as the language's own error", () => {
    expect(read({ protocl: "majority" })).toMatchObject({ status: 1, stderr: expect.stringMatching(raised) });
  });
});
