import type { Outcome } from "../../analysis/inference/power/outcomes.js";
import type { Analysis, TestResult } from "../../analysis/inference/tests/test.js";
import type { ExtensionChecks } from "../../kernel/extension-checks.js";
import { readingOnly, WATCHED_TASKS } from "./record.js";

/** Checks what a user's `test` compiles to, every analysis that it starts, and every result of those. */
export function checkedTest(start: () => Analysis, checks: ExtensionChecks): () => Analysis {
  checks.expect(typeof start === "function", "what compile returns", "a function that starts an analysis", start);
  return () => {
    const analysis = checks.call("starting an analysis", start);
    checks.methods("an analysis", analysis, ["add", "result"]);
    const add: Analysis["add"] = (row, record) => checks.call("add", () => analysis.add(row, record));
    return {
      // How many parameters `add` declares tells `power` whether the test needs a task's record.
      add: analysis.add.length === 1 ? (row) => add(row) : add,
      result(): TestResult | null {
        const result = checks.call("result", () => analysis.result());
        if (result !== null) checkResult(result, checks);
        return result;
      },
    };
  };
}

function checkResult(result: TestResult, checks: ExtensionChecks): void {
  const shape = "{ estimate, p }, or null if the test cannot be computed";
  checks.expect(typeof result === "object" && "estimate" in result && "p" in result, "a result", shape, result);
  const { estimate, p, se, degrees } = result;
  const orNull = "(return null if the test cannot be computed)";
  checks.expect(Number.isFinite(estimate), "a result's estimate", `a finite number ${orNull}`, estimate);
  checks.expect(Number.isFinite(p) && p >= 0 && p <= 1, "a result's p", `a number from 0 to 1 ${orNull}`, p);
  checks.expect(se === undefined || (Number.isFinite(se) && se >= 0), "a result's se", "a number of 0 or more", se);
  const positive = typeof degrees === "number" && degrees > 0;
  checks.expect(degrees === undefined || positive, "a result's degrees", "above 0, or Infinity", degrees);
}

const SCALES = {
  binary: { wanted: "0 or 1", holds: (value: number) => value === 0 || value === 1 },
  share: { wanted: "a number from 0 to 1", holds: (value: number) => value >= 0 && value <= 1 },
  real: { wanted: "a finite number", holds: Number.isFinite },
};

/** Checks that a user's `outcome` keeps to the scale it declares. NaN marks a task on which it is undefined. */
export function checkedOutcome(outcome: Outcome, checks: ExtensionChecks): Outcome {
  checks.methods("what compile returns", outcome, ["value"]);
  const { scale } = outcome;
  checks.expect(Object.hasOwn(SCALES, scale), "scale", "binary, share or real", scale);
  const { wanted, holds } = SCALES[scale];
  const orNaN = `${wanted}, or NaN where it is undefined`;
  let tasks = 0;
  return {
    scale,
    value(record): number {
      const read = (): number => checks.call("value", () => outcome.value(record));
      const value = tasks++ < WATCHED_TASKS ? readingOnly(record, checks, read) : read();
      checks.expect(typeof value === "number" && (Number.isNaN(value) || holds(value)), "a value", orNaN, value);
      return value;
    },
  };
}
