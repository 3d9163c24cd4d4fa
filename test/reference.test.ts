import { readFileSync } from "node:fs";
import { halfLife, run } from "dissensus";
import { expect, test } from "vitest";

// Values computed outside the product; each case's `basis` says how. The power cases are in study/power.test.ts.
const cases = JSON.parse(readFileSync(new URL("fixtures/reference.json", import.meta.url), "utf8"));
const WIDEST_ERROR = 0.006;

test.each(cases)("$name: $basis", async ({ command, scenario, expect: expected }) => {
  const result = (await { run, "half-life": halfLife }[command](scenario, { workers: 1 })).toJSON();
  for (const { in: table, where, field, value, slack } of expected) {
    const filter = Object.entries({ stage: null, round: null, agent: null, ...where });
    const rows = result[table].filter((row) => table !== "summary" || filter.every(([key, is]) => row[key] === is));
    expect(rows).toHaveLength(1);
    if (typeof value !== "number") {
      expect(rows[0][field]).toBe(value);
      continue;
    }
    const error = Math.min(rows[0].se ?? 0, WIDEST_ERROR * Math.max(1, Math.abs(value)));
    expect(Math.abs(rows[0][field] - value), JSON.stringify(where)).toBeLessThanOrEqual(4 * error + slack + 1e-6);
  }
});
