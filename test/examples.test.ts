import { spawnSync } from "node:child_process";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { expectNear, ROOT, scratch } from "./support.ts";

const example = (name, ...args) =>
  spawnSync(process.execPath, [join(ROOT, "scripts/examples", name), ...args], { encoding: "utf8" });

test("the theorist's sweep runs from Condorcet's jury to one agent", () => {
  const { data } = Papa.parse(example("sweep.js").stdout.trim(), { header: true, dynamicTyping: true });
  const at = (jurors, correlation) => data.find((row) => row.jurors === jurors && row.correlation === correlation);
  expect(data).toHaveLength(6);
  expectNear(at(3, 0), 0.784);
  expectNear(at(9, 0), 0.901191);
  expectNear(at(9, 1), 0.7);
});

test("the preregistration's size is McNemar's", () => {
  const { stdout, stderr } = example("sample-size.js");
  const size = Number.parseInt(stderr, 10);
  // On fresh answers the vote alone is right on 0.837 × 0.3 of tasks, and the agent alone on 0.163 × 0.7. Summed with
  // SciPy, the exact test's power then passes 0.8 at 161. The band is four Monte Carlo errors of 1,000 studies.
  expect(Math.abs(size - 161)).toBeLessThan(19);
  expect(stdout).toContain(`${size} `);
});

test("the CI job passes a shipped world, and fails one that expects the wrong verdict", () => {
  const sound = example("death-conditions.js");
  expect(sound.stdout).toMatch(/^ok .* triggered\n$/);
  expect(sound.status).toBe(0);

  const hope = {
    replicates: 5,
    tasks: { count: 20 },
    agents: [{ accuracy: 0.5 }],
    predictions: {
      able: {
        statement: "A coin knows.",
        effects: [{ name: "level", metric: "accuracy", contrast: { system: 1 }, above: 0.9 }],
      },
    },
    expect: { able: "supported" },
  };
  const path = scratch({ "hope.json": JSON.stringify(hope) });
  const broken = example("death-conditions.js", path("hope.json"));
  expect(broken.stdout).toMatch(/^FAILED .* able contradicted \(.+\)/);
  expect(broken.status).toBe(1);
});
