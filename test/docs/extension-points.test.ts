import { readFileSync } from "node:fs";
import { run } from "dissensus";
import { expect, test } from "vitest";
import { scratch } from "../support.js";

const page = readFileSync("docs/reference/extension-points.md", "utf8");

const fieldsOf = (type) => {
  const section = page.split("\n## ").find((text) => text.startsWith(`${type}\n`));
  return [...section.matchAll(/^\| `(\w+)/gm)].map(([, name]) => name).sort();
};

test("it lists just the fields that a measure finds on its layout and on a record", async () => {
  const path = scratch();
  const spy = scratch({
    "spy.mjs": `import { writeFileSync } from "node:fs";
      export default { kind: "measure", name: "spy", compile: (_, Layout) => ({ size: 1, quantities: () => [],
        add(TaskRecord) {
          const { claims: ClaimRecord, vetoes: VetoRecord, beliefs: BeliefRecord, curation: Curation } = TaskRecord;
          const given = Object.entries({ Layout, TaskRecord, ClaimRecord, VetoRecord, BeliefRecord, Curation });
          writeFileSync(${JSON.stringify(path("seen.json"))}, JSON.stringify(given.map(([k, v]) => [k, Object.keys(v)])));
        } }) };`,
  });
  const scenario = { name: "spy", replicates: 2, tasks: { count: 1 }, agents: [{ count: 3, accuracy: 0.7 }] };
  await run({ ...scenario, measures: ["accuracy", "spy"] }, { workers: 1, modules: [spy("spy.mjs")] });
  for (const [type, fields] of JSON.parse(readFileSync(path("seen.json"), "utf8")))
    expect(fieldsOf(type), type).toEqual(fields.sort());
});
